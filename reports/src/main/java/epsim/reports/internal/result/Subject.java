package epsim.reports.internal.result;

import java.util.List;

/**
 * What was run. All of its text may come from a user's file.
 *
 * @param name a bundled name, or a file's name without its extension, after any subfolders of a folder that was run
 * @param provider empty for a program that is no scenario
 * @param version as it was asked for, such as {@code latest}
 * @param revision the release or commit that {@code version} stands for
 * @param withFixes the ids of the fixes that were added to that revision
 * @param withoutFixes the ids of the fixes that were taken out of it
 * @param unmodelledFixes how many known bugs this version has that the model cannot show
 * @param departures the settings that are not as in the real thing
 */
public record Subject(
        String name,
        String title,
        String provider,
        String version,
        String revision,
        List<String> withFixes,
        List<String> withoutFixes,
        int unmodelledFixes,
        List<Departure> departures) {

    public Subject {
        withFixes = List.copyOf(withFixes);
        withoutFixes = List.copyOf(withoutFixes);
        departures = List.copyOf(departures);
    }

    public Subject withDepartures(List<Departure> others) {
        return new Subject(name, title, provider, version, revision, withFixes, withoutFixes, unmodelledFixes, others);
    }

    /** A program that has no provider and no versions. */
    public static Subject named(String name) {
        return new Subject(name, "", "", "", "", List.of(), List.of(), 0, List.of());
    }

    /** "efa-close-minimal: Two endpoints close", or the name alone if there is no title. */
    public String heading() {
        return title.isEmpty() ? name : name + ": " + title;
    }

    /** The code that was modelled: "efa 2.6.0 (latest) without ope-error-state". Empty if there is no provider. */
    public String build() {
        return ((provider + " " + revision)
                        + (version.equals(revision) ? "" : " (" + version + ")")
                        + (withFixes.isEmpty() ? "" : " with " + String.join(", ", withFixes))
                        + (withoutFixes.isEmpty() ? "" : " without " + String.join(", ", withoutFixes)))
                .strip();
    }
}
