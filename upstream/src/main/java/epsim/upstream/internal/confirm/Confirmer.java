package epsim.upstream.internal.confirm;

import com.google.common.base.Stopwatch;
import epsim.core.Options;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.replay.Replays;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.files.BadInputException;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.export.Export;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.SteeredProgram;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.library.Workshop;
import epsim.upstream.internal.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Holds one scenario's runs in the model against the real library. */
public final class Confirmer {
    /** The models whose provider the program really runs. */
    private static final List<String> PROVIDERS = List.of("efa", "efa-direct", "rxm", "shm", "tcp");

    /** In quick runs: the whole search for a cause, and the first for it or for an expected finding. */
    private static final int CAUSE_BUDGET = 200;

    private static final int FIRST_BUDGET = 40;

    /** After a longer one, the trials of fixes that join findings into causes are made only if they are needed. */
    private static final int STEPS_OF_A_SHORT_SWEEP = 200_000;

    private static final int SAMPLED_SEEDS = 16;
    private static final int SAMPLED_FAILURES = 8;
    private static final int SAMPLES_FOR_CHECKER = 2;

    private final ScenarioTarget target;
    private final Library library;
    private final Workers workers;
    private final Optional<Duration> time;
    private final Export export;
    private final ModelRuns model;
    private final Trials trials;
    private final List<Goal> goals = new ArrayList<>();
    private final Stopwatch whole = Stopwatch.createStarted();
    private final Stopwatch onLibrary = Stopwatch.createUnstarted();

    /**
     * Builds the program. Without a {@code time} the search has a budget of runs, so the machine's speed changes nothing.
     *
     * @param observer is shown each run on the library
     */
    public Confirmer(
            ScenarioTarget target,
            Library library,
            Workshop workshop,
            Workers workers,
            Optional<Duration> time,
            Consumer<RealRun> observer) {
        this.target = target;
        this.library = library;
        this.workers = workers;
        this.time = time;
        export = new Export(target);
        model = new ModelRuns(target, workers, library);
        trials = new Trials(new SteeredProgram(export, library, workshop), library, observer);
    }

    /** Throws {@link BadInputException} unless the real provider of that model can be run. */
    public static void requireRunnable(String provider) {
        if (PROVIDERS.stream().noneMatch(provider::equalsIgnoreCase)) {
            throw new BadInputException("confirm cannot run the real " + provider + ". It runs libfabric's "
                    + String.join(", ", PROVIDERS) + ", and UCX's ucp.");
        }
    }

    public Confirmation ofScenario() {
        return ofSweep(List.of());
    }

    /** If the saved run does not fail in this release of the model, its order is the first of the sample. */
    public Confirmation ofSaved(SavedFailure saved, Path file) {
        ScenarioResult replayed = new Replays(workers, Archive.none()).saved(target, saved, file);
        if (replayed.causes().isEmpty()) {
            Trace trace = ((Search.Replayed) replayed.search()).trace();
            return ofSweep(List.of(model.planOf(trace)));
        }
        List<List<CountedFinding>> causes = replayed.causes().stream()
                .map(Cause::findings)
                .map(model::withFirstError)
                .toList();
        for (List<CountedFinding> cause : causes) {
            Goal goal = goalOf(cause);
            cause.forEach(counted -> goal.startWith(model.witness(counted.signature(), counted.trace())));
            goals.add(goal);
        }
        onLibrary.start();
        pursue(goals, time.isPresent() ? Integer.MAX_VALUE : CAUSE_BUDGET);
        ruleOutOtherFindings();
        return conclusion(causes);
    }

    private Confirmation ofSweep(List<Plan> first) {
        SweepCounts sweep = model.sweep();
        allowAbortsOf(sweep);
        if (sweep.tally().failureModes().isEmpty()) {
            if (sweep.tally().firstInconclusive().isPresent() || sweep.search().wasCutShort()) {
                throw new NoVerdictException(
                        "some of the model's runs were cut short. See 'epsim run' of the scenario.");
            }
            return ofClean(first);
        }
        return ofFailing(model.extended(sweep));
    }

    /** What the scenario expects comes first, since it is what a reader looks for, and settles its cause too. */
    private Confirmation ofFailing(SweepCounts sweep) {
        boolean trialsAreCheap = sweep.tally().steps() <= STEPS_OF_A_SHORT_SWEEP;
        List<List<CountedFinding>> causes = trialsAreCheap ? model.causes(sweep) : model.groups(sweep);
        List<CountedFinding> findings = causes.stream().flatMap(List::stream).toList();
        findings.forEach(counted -> trials.know(model.witness(counted.signature(), counted.trace())));
        List<Goal> expected = target.expectedFailures().stream()
                .map(entry -> goalOf(findings.stream()
                        .filter(counted -> entry.matches(counted.finding()))
                        .toList()))
                .toList();
        List<Goal> ofCauses = causes.stream().map(this::goalOf).toList();
        onLibrary.start();
        pursue(expected, FIRST_BUDGET);
        pursue(ofCauses, FIRST_BUDGET);
        // A group that the library does not show may yet have the same cause as one that it does.
        if (!trialsAreCheap && causes.size() > 1 && !ofCauses.stream().allMatch(Goal::isReached)) {
            onLibrary.stop();
            causes = model.causes(sweep);
            ofCauses = causes.stream().map(this::goalOf).toList();
            onLibrary.start();
        }
        goals.addAll(ofCauses);
        pursue(goals, CAUSE_BUDGET);
        goals.addAll(expected);
        if (time.isPresent()) {
            pursue(goals, Integer.MAX_VALUE);
        }
        if (target.options().memory() != Options.Memory.ANY) {
            ruleOutOtherFindings();
        }
        return conclusion(causes);
    }

    /** The search strays into orders in which the model fails in other ways than were asked for. Those are no differences. */
    private void ruleOutOtherFindings() {
        if (!trials.unmatched().isEmpty()) {
            ModelRuns wider = model.withAnyMemory();
            SweepCounts sweep = wider.sweep();
            allowAbortsOf(sweep);
            wider.groups(sweep).stream()
                    .flatMap(List::stream)
                    .forEach(counted -> trials.know(wider.witness(counted.signature(), counted.trace())));
        }
    }

    private void allowAbortsOf(SweepCounts sweep) {
        if (!sweep.tally().counts().exits().isEmpty()) {
            trials.allowAborts();
        }
    }

    /** What depends on the heap's layout is the least likely to come about on the library, and so comes last. */
    private Goal goalOf(List<CountedFinding> findings) {
        return new Goal(
                CountedFinding.bySignature(findings).stream()
                        .filter(counted -> Sameness.isObservable(counted.finding()))
                        .sorted(Comparator.comparing(
                                counted -> Witness.followsDamage(counted.finding(), counted.trace())))
                        .toList(),
                model,
                trials);
    }

    /** Each goal gets its turn, so that one which cannot be reached does not use up the time. */
    private void pursue(List<Goal> wanted, int budget) {
        while (hasTime() && wanted.stream().anyMatch(goal -> goal.isOpen(budget))) {
            for (Goal goal : wanted) {
                if (goal.isOpen(budget) && hasTime()) {
                    goal.playRound(budget, this::hasTime);
                }
            }
        }
    }

    private Checked checked(CountedFinding counted) {
        boolean sought = !Sameness.isObservable(counted.finding())
                || goals.stream()
                        .anyMatch(goal -> !goal.isReached() && goal.findings().contains(counted.signature()));
        return new Checked(counted, trials.sightingOf(counted.signature()), sought);
    }

    /** The orders in which the scenario's own release fails say most about a later one, so they are in the sample. */
    private Confirmation ofClean(List<Plan> first) {
        Stream<Plan> onceFailing = model.asWritten().stream()
                .flatMap(written -> written.sweep().tally().failureModes().stream()
                        .sorted(Comparator.comparingLong(FailureModeCount::count)
                                .reversed())
                        .limit(SAMPLED_FAILURES)
                        .map(failure -> written.planOf(failure.seed())));
        List<Plan> plans = Stream.of(
                        first.stream(),
                        onceFailing,
                        LongStream.rangeClosed(1, SAMPLED_SEEDS).mapToObj(model::planOf))
                .flatMap(each -> each)
                .toList();
        onLibrary.start();
        for (int index = 0;
                index < plans.size() && hasTime() && trials.unmatched().isEmpty();
                index++) {
            Plan plan = plans.get(index);
            Plan fitted = plan.fittedTo(trials.sample(plan, Watch.FENCED).log());
            trials.sample(fitted, index < SAMPLES_FOR_CHECKER ? Watch.LEAKS : Watch.FENCED);
        }
        if (trials.unmatched().isEmpty()
                && (workers.interrupted().getAsBoolean()
                        || trials.runs().stream().anyMatch(RealRun::wasCutShort))) {
            throw new NoVerdictException("a run on the library was cut short. --logs DIR keeps what each printed.");
        }
        return conclusion(List.of());
    }

    private boolean hasTime() {
        return !workers.interrupted().getAsBoolean()
                && (trials.cost() == 0
                        || time.filter(limit -> onLibrary.elapsed().compareTo(limit) >= 0)
                                .isEmpty());
    }

    private Confirmation conclusion(List<List<CountedFinding>> found) {
        List<List<Checked>> causes = found.stream()
                .map(cause -> cause.stream().map(this::checked).toList())
                .toList();
        return new Confirmation(
                target.subject(),
                library,
                causes,
                trials.unmatched(),
                trials.runs().size(),
                Notes.of(export, library, causes, trials.runs(), hasTime()),
                export.steeredProgram(),
                whole.elapsed());
    }
}
