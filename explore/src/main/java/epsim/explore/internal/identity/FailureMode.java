package epsim.explore.internal.identity;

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
public record FailureMode(Finding.Signature signature, Optional<String> invariant, Optional<String> phrase) {
    /** One for each distinct finding of the run. {@code phrases} are the parts of messages that are expected. */
    public static List<FailureMode> in(Outcome outcome, List<String> phrases) {
        return outcome.findings().stream()
                .map(finding -> new FailureMode(
                        finding.signature(),
                        Place.firstDamage(finding.kind(), outcome),
                        phrases.stream().filter(finding.message()::contains).findFirst()))
                .distinct()
                .toList();
    }

    /** Whether the run fails with this kind and stack. */
    public boolean isIn(Outcome outcome) {
        return outcome.findings().stream()
                .anyMatch(finding -> finding.signature().equals(signature));
    }

    /** The same for failure modes that surely have one cause: the broken invariant, or else the kind and the place. */
    public String causeKey() {
        return invariant.orElseGet(() -> signature.kind().keyword()
                + signature.stack().stream()
                        .limit(Place.FRAMES)
                        .map(frame -> " < " + frame.function())
                        .collect(Collectors.joining()));
    }
}
