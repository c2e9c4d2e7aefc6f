package epsim.reports.internal.result;

import epsim.core.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a sweep, a proof or a replay of one scenario found.
 *
 * @param causes those that fail the result first, then the most frequent first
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
        Duration elapsed,
        Optional<Gate> gate,
        Explaining explaining) {

    public ScenarioResult {
        causes = List.copyOf(causes);
        unmetExpectations = List.copyOf(unmetExpectations);
    }

    public ScenarioResult(
            Subject subject,
            Search search,
            Counts counts,
            List<Cause> causes,
            List<String> unmetExpectations,
            Optional<Reach> reach,
            Duration elapsed) {
        this(subject, search, counts, causes, unmetExpectations, reach, elapsed, Optional.empty(), Explaining.NONE);
    }

    public ScenarioResult with(Optional<Gate> judged) {
        return new ScenarioResult(
                subject, search, counts, causes, unmetExpectations, reach, elapsed, judged, explaining);
    }

    /** {@code done} took place within {@link #elapsed}. */
    public ScenarioResult with(Explaining done) {
        return new ScenarioResult(subject, search, counts, causes, unmetExpectations, reach, elapsed, gate, done);
    }

    public Optional<SearchWithFixes> withFixes() {
        return gate.flatMap(Gate::withFixes);
    }

    /** The causes that fail the result. */
    public List<Cause> surprises() {
        return causes.stream().filter(Cause::isSurprise).toList();
    }

    public long toleratedCauses() {
        return causes.stream().filter(Cause::isTolerated).count();
    }

    public long undecidedCauses() {
        return causes.stream()
                .filter(cause -> cause.standing() == Standing.UNDECIDED)
                .count();
    }

    /** The runs that hit the step limit, with or without fixes. */
    public long inconclusiveRuns() {
        return counts.inconclusive()
                + withFixes().map(second -> second.counts().inconclusive()).orElse(0L);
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
        if (!unmetExpectations.isEmpty() || !surprises().isEmpty()) {
            return Status.UNEXPECTED;
        }
        return isInconclusive() ? Status.INCONCLUSIVE : Status.AS_EXPECTED;
    }

    public boolean passed() {
        return status() == Status.AS_EXPECTED;
    }

    /** One finding per kind and stack, although a finding may be listed under several causes. A known finding is never joined with a new one. */
    public List<CountedFinding> findings() {
        return Stream.concat(findings(false).stream(), findings(true).stream()).toList();
    }

    /** Those of {@link #findings()} that are known, or all the others. */
    public List<CountedFinding> findings(boolean known) {
        return CountedFinding.bySignature(causes.stream()
                .filter(cause -> cause.standing().isKnown() == known)
                .flatMap(cause -> cause.findings().stream())
                .toList());
    }

    /** The place in {@link #findings()} of each finding of a cause. */
    public List<Integer> findingIndices(Cause cause) {
        boolean known = cause.standing().isKnown();
        int start = known ? findings(false).size() : 0;
        List<Finding.Signature> order =
                findings(known).stream().map(CountedFinding::signature).toList();
        return cause.findings().stream()
                .map(counted -> start + order.indexOf(counted.signature()))
                .toList();
    }

    /** Whether a run, the search or a trial that the verdict needs was cut short, whatever else was found. */
    public boolean isInconclusive() {
        return inconclusiveRuns() > 0
                || search.wasCutShort()
                || undecidedCauses() > 0
                || !explaining.notSeenInTime().isEmpty();
    }
}
