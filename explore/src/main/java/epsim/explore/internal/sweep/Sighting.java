package epsim.explore.internal.sweep;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One way to fail, as a run at full speed can tell it apart from others.
 *
 * @param invariant the key of the run's first broken invariant
 * @param phrase the part of its message that the scenario expects, since one place may abort with several messages
 */
public record Sighting(Finding.Signature signature, Optional<String> invariant, Optional<String> phrase) {
    /** One frame alone is often a helper, such as a list operation, that unrelated defects share. */
    private static final int FRAMES_OF_A_PLACE = 2;

    /** One for each distinct finding of the run. {@code phrases} are the parts of messages that are expected. */
    public static List<Sighting> in(Outcome outcome, List<String> phrases) {
        return outcome.findings().stream()
                .map(finding -> new Sighting(
                        finding.signature(),
                        // A race is there whether or not anything was damaged in this run.
                        outcome.brokenInvariant()
                                .filter(unused -> finding.kind() != Finding.Kind.DATA_RACE)
                                .map(BrokenInvariant::key),
                        phrases.stream().filter(finding.message()::contains).findFirst()))
                .distinct()
                .toList();
    }

    /** Whether the run fails with this kind and stack. */
    boolean isIn(Outcome outcome) {
        return outcome.findings().stream()
                .anyMatch(finding -> finding.signature().equals(signature));
    }

    /** The same for sightings that surely have one cause: the broken invariant, or else the kind and the place. */
    public String causeKey() {
        return invariant.orElseGet(() -> signature.kind().keyword()
                + signature.stack().stream()
                        .limit(FRAMES_OF_A_PLACE)
                        .map(frame -> " < " + frame.function())
                        .collect(Collectors.joining()));
    }
}
