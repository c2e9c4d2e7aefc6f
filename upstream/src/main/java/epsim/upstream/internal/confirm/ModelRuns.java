package epsim.upstream.internal.confirm;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.CountedFinding;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.plan.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs one build of the model, and turns its runs into plans. */
public final class ModelRuns {
    private static final int MOST_SWEEPS = 6;
    private static final int SHRINKING_RUNS = 200;

    private final ScenarioTarget target;
    private final Workers workers;
    private final Library library;
    /** The failing seeds among those below {@link #nextSeed}. */
    private final ListMultimap<Finding.Signature, Long> failing = ArrayListMultimap.create();

    private long nextSeed = 1;
    private long seeds;

    public ModelRuns(ScenarioTarget target, Workers workers, Library library) {
        this.target = target;
        this.workers = workers;
        this.library = library;
        seeds = target.seeds();
    }

    /** The same scenario as its file has it, if that is another build. */
    Optional<ModelRuns> asWritten() {
        return target.asWrittenIfOther().map(written -> new ModelRuns(written, workers, library));
    }

    /** The same scenario with both kinds of memory, whichever its file asks for. */
    ModelRuns withAnyMemory() {
        Overrides chosen = target.recipe().overrides();
        Overrides wider = new Overrides(
                chosen.provider(),
                chosen.version(),
                chosen.withFixes(),
                chosen.withoutFixes(),
                chosen.settings(),
                Optional.of(Options.Memory.ANY),
                chosen.options(),
                chosen.faults());
        return new ModelRuns(target.with(wider), workers, library);
    }

    public SweepCounts sweep() {
        return Sweeps.count(workers, target, Budget.of(target.seeds()));
    }

    /** On another release than its own, what a scenario expects may be too rare for its number of seeds. */
    public SweepCounts extended(SweepCounts first) {
        SweepCounts sweep = first;
        while (seeds < MOST_SWEEPS * target.seeds() && !sweep.search().wasCutShort() && lacksExpected(sweep)) {
            sweep = sweep.plus(Sweeps.count(workers, target, Budget.from(seeds + 1, target.seeds())));
            seeds += target.seeds();
        }
        return sweep;
    }

    private boolean lacksExpected(SweepCounts sweep) {
        List<Finding> findings = TracedFailure.traceAll(workers, target, sweep.tally()).stream()
                .map(TracedFailure::finding)
                .toList();
        return target.expectedFailures().stream()
                .anyMatch(entry -> findings.stream().noneMatch(entry::matches));
    }

    /** The findings that surely have one cause each, the most frequent first. Their runs are not shrunk. */
    List<List<CountedFinding>> groups(SweepCounts sweep) {
        return counted(FailureGroup.of(TracedFailure.traceAll(workers, target, sweep.tally())));
    }

    /** As {@code epsim run} joins those groups, by trials of fixes, which take far longer than the sweep. */
    public List<List<CountedFinding>> causes(SweepCounts sweep) {
        return counted(new Explainer(workers, Archive.none()).groups(target, sweep));
    }

    private List<List<CountedFinding>> counted(List<FailureGroup> groups) {
        return groups.stream()
                .map(cause -> cause.failures().stream()
                        .sorted(Comparator.comparingLong(TracedFailure::count).reversed())
                        .map(this::counted)
                        .toList())
                .map(this::withFirstError)
                .toList();
    }

    /** Each carries its run as a saved failure, for the reader of a page. */
    private CountedFinding counted(TracedFailure failure) {
        Finding finding = failure.finding();
        SavedFailure saved = new SavedFailure(
                Optional.of(target.pinned()),
                finding.signature(),
                finding.message(),
                failure.trace().schedule());
        return new CountedFinding(
                finding,
                failure.earlierDamage(),
                failure.count(),
                failure.seed(),
                failure.trace(),
                Optional.empty(),
                "",
                List.of(Archive.none().attach(target.subject().name(), saved)),
                Optional.empty());
    }

    /**
     * How a run crashes after it has touched freed memory depends on the heap's layout, which the library does not share.
     * So a cause that has only such findings gets one more: that first touch, as the same run shows it under a checker.
     */
    List<CountedFinding> withFirstError(List<CountedFinding> cause) {
        if (!cause.stream().allMatch(counted -> Witness.survivesDamage(counted.trace()))) {
            return cause;
        }
        Trace trace = cause.get(0).trace();
        List<Frame> damage = trace.outcome().brokenInvariant().orElseThrow().stack();
        Schedule checked = new Schedule(
                Options.Memory.ASAN,
                trace.schedule().switching(),
                trace.schedule().choices());
        Predicate<Outcome> failsThere = outcome -> outcome.findings().stream()
                .limit(1)
                .anyMatch(finding -> finding.kind() == Finding.Kind.USE_AFTER_FREE
                        && finding.stack().equals(damage));
        Stream<CountedFinding> first = workers
                .call("the run under a checker", target, runner -> runner.shrink(checked, failsThere, SHRINKING_RUNS))
                .stream()
                .map(run -> counted(TracedFailure.in(run, OptionalLong.empty()).get(0)));
        return Stream.concat(cause.stream(), first).toList();
    }

    Plan planOf(Trace trace) {
        return Plan.of(trace, target, library.functions());
    }

    Plan planOf(long seed) {
        return planOf(workers.call("seed " + seed, target, runner -> runner.trace(seed)));
    }

    Witness witness(Finding.Signature signature, Trace trace) {
        return Witness.of(signature, trace, planOf(trace), library);
    }

    /** The run with the same finding and fewer switches and faults, as far as those are found quickly. */
    private Optional<Witness> simplified(Finding.Signature signature, Schedule schedule) {
        return workers.call(
                        "the shrinking of a failing run",
                        target,
                        runner -> runner.shrink(schedule, outcome -> has(outcome, signature), SHRINKING_RUNS))
                .map(trace -> witness(signature, trace));
    }

    /** That of the sweep's runs with this finding, counting from 0, simplified. The first is at hand already. */
    Optional<Witness> witness(CountedFinding counted, int index) {
        Finding.Signature signature = counted.signature();
        if (index == 0) {
            return simplified(signature, counted.trace().schedule());
        }
        Optional<Schedule> schedule = workers.call("the search for failing runs", target, runner -> {
            for (; failing.get(signature).size() <= index && nextSeed <= seeds; nextSeed++) {
                FailureMode.in(runner.run(nextSeed), List.of())
                        .forEach(mode -> failing.put(mode.signature(), nextSeed));
            }
            return failing.get(signature).stream().skip(index).findFirst().map(runner::schedule);
        });
        return schedule.flatMap(found -> simplified(signature, found));
    }

    private static boolean has(Outcome outcome, Finding.Signature signature) {
        return outcome.findings().stream()
                .anyMatch(finding -> finding.signature().equals(signature));
    }
}
