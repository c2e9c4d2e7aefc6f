package epsim.explore.internal.sweep;

import com.google.common.base.Stopwatch;
import epsim.core.Outcome;
import epsim.explore.internal.coverage.EnteredFunctions;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** Sweeps seeds and explains what they show. A result does not depend on the number of jobs. */
public final class Sweeps {
    private final Workers workers;
    private final Archive archive;

    public Sweeps(Workers workers, Archive archive) {
        this.workers = workers;
        this.archive = archive;
    }

    /** A run that a search stopped at. */
    public record Hit(long seed, Outcome outcome) {}

    /** Counts every outcome, then explains the failures. */
    public ScenarioResult run(Target target, Budget budget) {
        return explain(target, sweep(target, budget));
    }

    /** Only counts. */
    public Swept sweep(Target target, Budget budget) {
        List<String> phrases = Expectations.phrases(target);
        class Counter extends RunnerWorker {
            final Tally tally = new Tally();

            Counter() {
                super(target.newRunner());
            }

            @Override
            public boolean perform(long index) {
                long seed = budget.seed(index);
                tally.add(seed, runner.run(seed), phrases);
                return true;
            }

            @Override
            public String describe(long index) {
                return "seed " + budget.seed(index);
            }
        }
        Stopwatch clock = Stopwatch.createStarted();
        EnteredFunctions.reset();
        Workers.Done<Counter> done = workers.run(target.subject().name(), budget.runs(), budget.time(), Counter::new);
        Tally total = new Tally();
        for (Counter counter : done.workers()) {
            counter.tally.faultPoints.putAll(counter.runner.faultPoints());
            total.add(counter.tally);
        }
        total.functions = EnteredFunctions.names();
        return new Swept(budget, total, budget.seed(done.pieces()), done.ending(), clock.elapsed());
    }

    /** The lowest seed whose run satisfies {@code wanted}, which several threads call. */
    public static Optional<Hit> firstHit(Workers workers, Target target, Budget budget, Predicate<Outcome> wanted) {
        NavigableMap<Long, Hit> hits = new ConcurrentSkipListMap<>();
        workers.run(target.subject().name(), budget.runs(), budget.time(), () -> new RunnerWorker(target.newRunner()) {
            @Override
            public boolean perform(long index) {
                Outcome outcome = runner.run(budget.seed(index));
                if (wanted.test(outcome)) {
                    hits.put(index, new Hit(budget.seed(index), outcome));
                }
                return hits.isEmpty();
            }

            @Override
            public String describe(long index) {
                return "seed " + budget.seed(index);
            }
        });
        return hits.values().stream().findFirst();
    }

    /** Groups the failures by cause, names the fixes, judges the expectations, and shrinks and saves each finding. */
    public ScenarioResult explain(Target target, Swept swept) {
        Stopwatch clock = Stopwatch.createStarted();
        List<Group> groups = groups(target, swept);
        boolean whole = swept.budget().shard().isEmpty() && !swept.search().wasCutShort();
        List<String> unmet = whole
                ? new Expectations(target, workers).unmet(groups, swept.tally().counts())
                : List.of();
        return result(target, swept, groups, unmet, clock);
    }

    /** As {@link #explain}, from groups that are known already, and with no expectation counted as missed. */
    public ScenarioResult describe(Target target, Swept swept, List<Group> groups) {
        return result(target, swept, groups, List.of(), Stopwatch.createStarted());
    }

    private ScenarioResult result(Target target, Swept swept, List<Group> groups, List<String> unmet, Stopwatch clock) {
        return new ScenarioResult(
                target.subject(),
                swept.search(),
                swept.tally().counts(),
                causes(target, groups, swept.budget().shard().isPresent()),
                unmet,
                Optional.of(swept.tally().reach(target)),
                swept.elapsed().plus(clock.elapsed()));
    }

    /** The result of runs that were not found by a sweep, such as a proof's. No fix is tried, and nothing is missed. */
    public ScenarioResult conclude(
            Target target, Search search, Counts counts, List<Example> examples, Duration elapsed) {
        List<Cause> causes = causes(target, Group.of(examples), false);
        return new ScenarioResult(target.subject(), search, counts, causes, List.of(), Optional.empty(), elapsed);
    }

    /** The causes that a sweep showed, each with its remedy. */
    public List<Group> groups(Target target, Swept swept) {
        List<Group> groups = Group.of(Example.traceAll(workers, target, swept.tally()));
        return target.scenario()
                .filter(unused -> !swept.search().wasCutShort())
                .map(scenario -> new Remedies(scenario, new Trials(workers, target, swept)).of(groups))
                .orElse(groups);
    }

    private List<Cause> causes(Target target, List<Group> groups, boolean inShard) {
        Expectations expectations = new Expectations(target, workers);
        Causes causes = new Causes(target, workers, archive, expectations, groups.size());
        return groups.stream()
                .map(group -> causes.of(group, expectations.expects(group, inShard)))
                .sorted(Cause.IN_REPORT_ORDER)
                .toList();
    }
}
