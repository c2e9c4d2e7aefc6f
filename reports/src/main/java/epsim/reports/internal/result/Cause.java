package epsim.reports.internal.result;

import epsim.core.BrokenInvariant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One defect, and all the ways in which it showed.
 *
 * @param findings one per kind and stack, never none; the first explains the cause best
 * @param expected whether the scenario expects it
 * @param onlyWithFixes whether only the {@link SearchWithFixes} showed it, so that its counts are of those runs
 */
public record Cause(
        List<CountedFinding> findings, Remedy remedy, boolean expected, Standing standing, boolean onlyWithFixes) {
    /** So many of its findings are shown with their stacks. */
    public static final int FINDINGS_IN_FULL = 3;

    /** Those that fail the result first, then the most frequent first. */
    public static final Comparator<Cause> IN_REPORT_ORDER = Comparator.comparing(Cause::isTolerated)
            .thenComparing(cause -> !cause.isSurprise())
            .thenComparing(Comparator.comparingLong(Cause::count).reversed());

    public Cause {
        findings = List.copyOf(findings);
    }

    /** A cause of a result that has no {@link Gate}. */
    public Cause(List<CountedFinding> findings, Remedy remedy, boolean expected) {
        this(findings, remedy, expected, Standing.NOT_JUDGED, false);
    }

    public Cause with(List<CountedFinding> others) {
        return new Cause(others, remedy, expected, standing, onlyWithFixes);
    }

    /** Whether the result can pass in spite of it. */
    public boolean isTolerated() {
        return expected || standing.isKnown();
    }

    /** Whether it fails the result. */
    public boolean isSurprise() {
        return !isTolerated() && standing != Standing.UNDECIDED;
    }

    /** The finding that stands for the cause. */
    public CountedFinding example() {
        return findings.get(0);
    }

    public String headline() {
        return Headline.of(example().signature());
    }

    /** The first broken invariant in the run of the example, with names and stack. */
    public Optional<BrokenInvariant> brokenInvariant() {
        return example().brokenInvariant();
    }

    /** How often its findings came. A run with a race may have several. */
    public long count() {
        return findings.stream().mapToLong(CountedFinding::count).sum();
    }
}
