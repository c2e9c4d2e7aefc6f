package epsim.triage.internal.match;

import epsim.models.internal.catalogue.Version;
import epsim.triage.internal.logs.Remarks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The release of a library that the crashed program ran.
 *
 * @param candidate whether it came before the final release of that number
 * @param line where the log names it; empty if the user did
 */
record Installed(String library, Version version, boolean candidate, OptionalLong line) {
    private static final Comparator<Installed> OLDEST_FIRST =
            Comparator.comparing(Installed::version).thenComparing(installed -> !installed.candidate);

    /** Of several releases in one log the oldest counts, since it rules out the fewest fixes. */
    static Optional<Installed> of(String repository, Optional<Version> given, Remarks remarks) {
        String library = repository.substring(repository.indexOf('/') + 1);
        return given.map(version -> new Installed(library, version, false, OptionalLong.empty()))
                .or(() -> remarks.versions().stream()
                        .filter(stated -> stated.library().equals(library))
                        .flatMap(stated -> Version.parse(stated.number()).stream()
                                .map(version -> new Installed(
                                        library, version, stated.candidate(), OptionalLong.of(stated.line()))))
                        .min(OLDEST_FIRST));
    }

    /** Whether it surely has a fix with these first releases. */
    boolean has(List<Version> releases) {
        return version.follows(releases) && !(candidate && releases.contains(version));
    }

    String describe() {
        return (library + " " + version).strip() + (candidate ? " before its release" : "");
    }
}
