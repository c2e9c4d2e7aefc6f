package epsim.explore.internal.identity;

import epsim.core.Finding;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * One way to fail, as a run at full speed can tell it apart from others.
 *
 * @param invariant the key of the run's first broken invariant, if that may have led to the failure
 * @param phrase the part of its message that the scenario expects, since one place may abort with several messages
 */
public record FailureMode(Finding.Signature signature, Optional<String> invariant, Optional<String> phrase) {
    /** One for each distinct finding of the run. {@code phrases} are the parts of messages that are expected. */
    public static List<FailureMode> in(Outcome outcome, List<String> phrases) {
        return outcome.findings().stream()
                .map(finding -> new FailureMode(
                        finding.signature(),
                        Damage.before(finding.kind(), outcome),
                        phrases.stream().filter(finding.message()::contains).findFirst()))
                .distinct()
                .toList();
    }

    /** Whether the run fails with this signature. */
    public boolean isIn(Outcome outcome) {
        return outcome.findings().stream()
                .anyMatch(finding -> finding.signature().equals(signature));
    }

    /** The same for failure modes that surely have one cause: the damage before a crash, or else the place and step. */
    public String causeKey() {
        return invariant
                .filter(key -> Damage.joins(signature.kind(), key))
                .orElseGet(() -> Place.of(signature) + " " + signature.step());
    }
}
