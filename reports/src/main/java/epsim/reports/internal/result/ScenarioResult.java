package epsim.reports.internal.result;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a sweep, a proof or a replay of one scenario found.
 *
 * @param causes those that were not expected first, then the most frequent first
 * @param unmetExpectations what the scenario expects and no run showed, each as a phrase: "a spin in progress"
 * @param reach what the runs explored; only a sweep measures it
 */
public record ScenarioResult(
        Subject subject,
        Search search,
        Counts counts,
        List<Cause> causes,
        List<String> unmetExpectations,
        Optional<Reach> reach,
        Duration elapsed) {

    public ScenarioResult {
        causes = List.copyOf(causes);
        unmetExpectations = List.copyOf(unmetExpectations);
    }

    /** What the runs showed, whether or not the scenario expects it. */
    public Verdict verdict() {
        if (!causes.isEmpty()) {
            return Verdict.FAILED;
        }
        if (isInconclusive()) {
            return Verdict.INCONCLUSIVE;
        }
        return search instanceof Search.Proof ? Verdict.PROVED : Verdict.CLEAN;
    }

    /** How the runs compare with what the scenario expects. */
    public Status status() {
        if (!unmetExpectations.isEmpty() || causes.stream().anyMatch(cause -> !cause.expected())) {
            return Status.UNEXPECTED;
        }
        return isInconclusive() ? Status.INCONCLUSIVE : Status.AS_EXPECTED;
    }

    public boolean passed() {
        return status() == Status.AS_EXPECTED;
    }

    /** One finding per kind and stack, although a finding may be listed under several causes. */
    public List<CountedFinding> findings() {
        return CountedFinding.bySignature(
                causes.stream().flatMap(cause -> cause.findings().stream()).toList());
    }

    /** Whether a run or the search was cut short, whatever else was found. */
    public boolean isInconclusive() {
        return counts.inconclusive() > 0 || search.wasCutShort();
    }
}
