package epsim.explore.internal.known;

import com.google.common.collect.Comparators;
import epsim.core.Finding;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Deadline;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Gate;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.SearchWithFixes;
import epsim.reports.internal.result.Subject;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Expectation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What may fail in one scenario or hunt: what the user tolerates everywhere, and what the scenario allows. */
public final class Tolerated {
    private static final Duration LONG_JUDGING = Duration.ofMinutes(1);

    private final ScenarioTarget target;
    private final Subject subject;
    private final Tolerance tolerance;
    private final boolean allBugs;
    private final List<Fix> fixes;
    private final List<Expectation.Failure> described;

    private Tolerated(ScenarioTarget target, Tolerance tolerance) {
        this.target = target;
        this.tolerance = tolerance;
        subject = target.subject();
        List<Fix> named = new ArrayList<>();
        described = new ArrayList<>();
        boolean all = tolerance.knownBugs();
        for (Allowance entry : target.resolved().allow()) {
            if (entry instanceof Allowance.Described allowed) {
                List<String> ended = allowed.failure().unlessFixed();
                ended.forEach(fix -> target.resolved()
                        .origin()
                        .lookUp(fix, () -> target.catalogue().fix(fix)));
                if (ended.isEmpty() || !target.missingFixes(allowed.failure()).isEmpty()) {
                    described.add(allowed.failure());
                }
            } else if (entry instanceof Allowance.Bug bug && !bug.name().equals(Allowance.Bug.ALL)) {
                named.addAll(KnownBugs.fixesOf(target, bug.name()));
            } else {
                all = true;
            }
        }
        allBugs = all;
        fixes = allBugs
                ? target.allMissingFixes()
                : target.catalogue().missingFrom(target.build()).stream()
                        .filter(named::contains)
                        .toList();
    }

    /** Empty if nothing is tolerated. Throws {@link ScenarioException} if {@code allow} names an unknown bug. */
    public static Optional<Tolerated> in(Target target, Tolerance tolerance) {
        return target.scenario()
                .filter(scenario -> !tolerance.equals(Tolerance.NONE)
                        || !scenario.resolved().allow().isEmpty())
                .map(scenario -> new Tolerated(scenario, tolerance));
    }

    /** Throws {@link ScenarioException} if the scenario's {@code allow} names an unknown bug. */
    public static void check(ScenarioTarget target) {
        var unused = in(target, Tolerance.NONE);
    }

    public ScenarioTarget target() {
        return target;
    }

    /** Whether every catalogued bug is tolerated, so that no fix is left to remove what is new. */
    public boolean allBugs() {
        return allBugs;
    }

    /** The fixes of the tolerated bugs that this build has, oldest first. */
    public List<Fix> fixes() {
        return fixes;
    }

    /** The target with those fixes on. Empty if there are none. */
    public Optional<ScenarioTarget> withFixes() {
        return fixes.isEmpty() ? Optional.empty() : Optional.of(target.with(target.overridesWith(fixes)));
    }

    /** The entries of {@code allow} that describe findings, unless this build has their fixes. */
    public List<Expectation.Failure> described() {
        return described;
    }

    /** Whether the remedy is that of a tolerated bug. */
    public boolean includes(Remedy remedy) {
        return remedy instanceof Remedy.Fixed fixed
                && fixed.fixes().stream()
                        .allMatch(fix -> fixes.stream().anyMatch(own -> own.id().equals(fix.id())));
    }

    public boolean isInBaseline(Finding.Signature signature) {
        return tolerance
                .baseline()
                .filter(baseline -> baseline.has(Baseline.Entry.of(subject, signature)))
                .isPresent();
    }

    public boolean acceptsNew() {
        return tolerance.acceptsNew();
    }

    /**
     * Makes a search with the fixes on, and then as it was asked for. They share the time that judging is not expected to
     * need. The second finds out how much that really is.
     */
    public SweepCounts searchBoth(
            Budget budget,
            Deadline deadline,
            Function<Budget, SweepCounts> withFixes,
            Function<Budget, SweepCounts> asAsked) {
        if (fixes.isEmpty()) {
            return asAsked.apply(budget);
        }
        Optional<Duration> whole = budget.time().map(time -> Comparators.min(time, deadline.left()));
        Optional<Duration> half = whole.map(time ->
                time.minus(Comparators.min(time.dividedBy(3), LONG_JUDGING)).dividedBy(2));
        List<RuntimeException> faults = new ArrayList<>();
        SweepCounts fixed = FaultInSweep.salvage(() -> withFixes.apply(budget.withTime(half)), faults::add);
        // What failed with the fixes on is new, and needs time to be shrunk.
        Optional<Duration> rest =
                fixed.tally().counts().failed() > 0 ? half : whole.map(time -> time.minus(half.orElseThrow()));
        SweepCounts own = FaultInSweep.salvage(() -> asAsked.apply(budget.withTime(rest)), faults::add);
        own.tally().addWithFixes(fixed.tally());
        SweepCounts both = new SweepCounts(
                budget,
                own.tally(),
                Math.min(own.nextSeed(), fixed.nextSeed()),
                Comparators.max(own.ending(), fixed.ending()),
                own.elapsed().plus(fixed.elapsed()));
        if (!faults.isEmpty()) {
            throw new FaultInSweep(faults.get(faults.size() - 1), both);
        }
        return both;
    }

    /** What a result says of a search that was judged. */
    public Gate gateOf(Tally tally) {
        return new Gate(tally.withFixes()
                .map(fixed -> new SearchWithFixes(fixes.stream().map(Fix::id).toList(), fixed.counts())));
    }
}
