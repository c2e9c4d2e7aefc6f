package epsim.core.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.run.SimulatedRun;
import epsim.core.internal.run.Workspace;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.RecordedDetail;
import epsim.core.internal.schedule.RunPlan;
import epsim.core.internal.search.ExactFollower;
import epsim.core.internal.search.GuidedChooser;
import epsim.core.internal.search.LooseFollower;
import epsim.core.internal.search.NearbyFollower;
import epsim.core.internal.search.Prng;
import epsim.core.internal.search.ScheduleRecorder;
import epsim.core.internal.search.ScheduleShrinker;
import epsim.core.internal.search.SeededChooser;
import epsim.core.internal.search.Turns;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs one program again and again, on one Java thread. Every method throws {@link ModelException} if it throws. */
public final class Runner {
    /** One run in this many switches at every access. Such runs find unlocked accesses, and cost several times more. */
    private static final int ACCESS_SWITCHING_ODDS = 8;

    private static final int CALIBRATION_RUNS = 3;
    private static final int CALIBRATION_STEP_LIMIT = 200_000;

    private final Program program;
    private final Options options;
    private final Workspace workspace;

    private final Map<Options.Switching, Integer> horizons = new EnumMap<>(Options.Switching.class);

    public Runner(Program program, Options options) {
        this(program, options, new Workspace(options.threads()));
    }

    private Runner(Program program, Options options, Workspace workspace) {
        this.program = program;
        this.options = options;
        this.workspace = workspace;
    }

    /** A runner for another program that shares this one's memory, back end, heartbeat and fault points. */
    public Runner with(Program other, Options otherOptions) {
        return new Runner(other, otherOptions, workspace);
    }

    /** Whether this JVM offers continuations. */
    public static boolean hasContinuations() {
        return Fibers.hasContinuations();
    }

    /** Makes the run of this seed at full speed. */
    public Outcome run(long seed) {
        return outcome(() -> plan(seed), RecordedDetail.NONE, () -> "seed " + seed);
    }

    /** Makes the same run, and lets a listener hear it. */
    public Outcome run(long seed, ListenerWithRaces listener) {
        Outcome outcome = execute(plan(seed).withListener(listener), RecordedDetail.NONE, () -> "seed " + seed);
        return lacksAllocationStacks(outcome)
                ? execute(plan(seed), RecordedDetail.ALLOCATIONS, () -> "seed " + seed)
                : outcome;
    }

    /** Makes the same run and records it. */
    public Trace trace(long seed) {
        return traced(() -> plan(seed), () -> "seed " + seed);
    }

    /** Makes the same run and records only its calls and notes, for much less. */
    public Trace traceCalls(long seed) {
        RunPlan plan = plan(seed);
        ScheduleRecorder recording = new ScheduleRecorder(plan.chooser());
        SimulatedRun run = workspace.prepare(program, plan.withChooser(recording), RecordedDetail.CALLS);
        Outcome outcome = run.execute(() -> "seed " + seed);
        return new Trace(
                lacksAllocationStacks(outcome) ? run(seed) : outcome,
                new Schedule(plan.memory(), plan.switching(), recording.choices()),
                run.entries());
    }

    /** Follows a schedule exactly. */
    public Replay replay(Schedule schedule) {
        Deque<ExactFollower> followers = new ArrayDeque<>();
        Trace trace = traced(
                () -> {
                    followers.push(new ExactFollower(schedule));
                    return plan(schedule, followers.element());
                },
                Runner::savedSchedule);
        return followers.element().verdict(trace);
    }

    /**
     * Finds a schedule with fewer forced switches, faults and steps whose outcome still satisfies {@code keeps}, in at
     * most {@code runs} runs. If {@code schedule} came from a similar program, it is followed as far as it applies.
     * The result is empty if that does not give such an outcome to start from.
     */
    public Optional<Trace> shrink(Schedule schedule, Predicate<Outcome> keeps, int runs) {
        return shrinkSchedule(schedule, keeps, runs)
                .map(shrunk -> traced(() -> plan(shrunk, new ExactFollower(shrunk)), Runner::savedSchedule));
    }

    /** As {@link #shrink}, without the cost of tracing the result. */
    public Optional<Schedule> shrinkSchedule(Schedule schedule, Predicate<Outcome> keeps, int runs) {
        Predicate<ScheduleRecorder> keepsFailure = recording -> {
            Outcome outcome = execute(plan(schedule, recording), RecordedDetail.NAMES, Runner::savedSchedule);
            return keeps.test(lacksAllocationStacks(outcome) ? follow(schedule.with(recording.choices())) : outcome);
        };
        return ScheduleShrinker.shrink(schedule.choices(), keepsFailure, runs).map(schedule::with);
    }

    /** Follows a schedule as far as it applies, at full speed: a choice that is not on offer is passed over. */
    public Outcome follow(Schedule schedule) {
        return outcome(
                () -> plan(schedule, new LooseFollower(schedule.choices())),
                RecordedDetail.NAMES,
                Runner::savedSchedule);
    }

    /** Makes one of the runs that are near an earlier one, as {@link NearbyFollower} does. */
    public Outcome runNear(Turns earlier, long variation) {
        return outcome(
                () -> plan(earlier.schedule(), new NearbyFollower(earlier, variation)),
                RecordedDetail.NAMES,
                Runner::savedSchedule);
    }

    /** The turns of the run that {@link #runNear} makes. */
    public Turns turnsNear(Turns earlier, long variation) {
        return turns(earlier.schedule(), new NearbyFollower(earlier, variation));
    }

    /** The turns of the run that {@link #follow} makes. */
    public Turns turns(Schedule schedule) {
        return turns(schedule, new LooseFollower(schedule.choices()));
    }

    private Turns turns(Schedule like, Chooser chooser) {
        ScheduleRecorder recording = new ScheduleRecorder(chooser);
        workspace.prepare(program, plan(like, recording), RecordedDetail.NAMES).execute(Runner::savedSchedule);
        return recording.turns(like);
    }

    /** The schedule of a seed's run, for much less than a {@link #trace}. */
    public Schedule schedule(long seed) {
        return record(plan(seed), () -> "seed " + seed);
    }

    /** Makes a run that resembles a schedule. Variation 0 {@linkplain #follow follows} it as far as it applies. */
    public Outcome runNear(Schedule old, long variation) {
        return outcome(() -> planNear(old, variation), RecordedDetail.NAMES, Runner::savedSchedule);
    }

    /** The schedule of that run. */
    public Schedule scheduleNear(Schedule old, long variation) {
        return record(planNear(old, variation), Runner::savedSchedule);
    }

    private Schedule record(RunPlan plan, Supplier<String> which) {
        ScheduleRecorder recording = new ScheduleRecorder(plan.chooser());
        execute(plan.withChooser(recording), RecordedDetail.NAMES, which);
        return new Schedule(plan.memory(), plan.switching(), recording.choices());
    }

    /** The fault points that runs have passed so far, as "name at site", and whether each has ever failed. */
    public SortedMap<String, Boolean> faultPoints() {
        return workspace.faultPoints();
    }

    /** Grows while a run is alive. A watchdog on another thread reads it to tell a model that never comes back. */
    public long heartbeat() {
        return workspace.heartbeat();
    }

    /** A leak is known by where it was allocated, so a run that leaks is made again, keeping those stacks. */
    private Outcome outcome(Supplier<RunPlan> plan, RecordedDetail detail, Supplier<String> which) {
        Outcome outcome = execute(plan.get(), detail, which);
        return lacksAllocationStacks(outcome) ? execute(plan.get(), RecordedDetail.ALLOCATIONS, which) : outcome;
    }

    @CanIgnoreReturnValue
    private Outcome execute(RunPlan plan, RecordedDetail detail, Supplier<String> which) {
        return workspace.prepare(program, plan, detail).execute(which);
    }

    private static boolean lacksAllocationStacks(Outcome outcome) {
        for (Finding finding : outcome.findings()) {
            if (finding.kind() == Finding.Kind.LEAK && finding.thread().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Trace traced(Supplier<RunPlan> plans, Supplier<String> which) {
        Set<Long> racing = options.races() ? racingAccesses(plans.get(), which) : Set.of();
        RunPlan plan = plans.get();
        ScheduleRecorder recording = new ScheduleRecorder(plan.chooser());
        SimulatedRun run = workspace.prepare(program, plan.withChooser(recording), RecordedDetail.TRACE);
        run.races().ifPresent(races -> races.keepStacksOf(racing));
        Outcome outcome = run.execute(which);
        return new Trace(outcome, new Schedule(plan.memory(), plan.switching(), recording.choices()), run.entries());
    }

    private Set<Long> racingAccesses(RunPlan plan, Supplier<String> which) {
        SimulatedRun scout = workspace.prepare(program, plan, RecordedDetail.NAMES);
        scout.execute(which);
        return scout.races().orElseThrow().earlierAccesses();
    }

    private RunPlan plan(long seed) {
        Prng random = new Prng(seed);
        Options.Memory drawnMemory = random.oneIn(2) ? Options.Memory.ASAN : Options.Memory.GLIBC;
        Options.Switching drawnSwitching =
                random.oneIn(ACCESS_SWITCHING_ODDS) ? Options.Switching.ACCESSES : Options.Switching.LOCKS;
        Options.Switching switching =
                options.switching() == Options.Switching.ANY ? drawnSwitching : options.switching();
        int horizon = horizons.computeIfAbsent(switching, this::measureHorizon);
        return new RunPlan(
                options.memory() == Options.Memory.ANY ? drawnMemory : options.memory(),
                switching,
                options.races(),
                options.stepLimit(),
                SeededChooser.of(options.strategy(), random, horizon, options.stepLimit()),
                null);
    }

    private RunPlan planNear(Schedule old, long variation) {
        if (variation == 0) {
            return plan(old, new LooseFollower(old.choices()));
        }
        Prng random = new Prng(variation);
        int horizon = horizons.computeIfAbsent(old.switching(), this::measureHorizon);
        Chooser seeded = SeededChooser.of(options.strategy(), random, horizon, options.stepLimit());
        return plan(old, new GuidedChooser(old.choices(), random, seeded));
    }

    private RunPlan plan(Schedule schedule, Chooser chooser) {
        return new RunPlan(
                schedule.memory(), schedule.switching(), options.races(), options.stepLimit(), chooser, null);
    }

    /**
     * About how many steps a run takes, so that strategies can spread their faults and switches over all of it. It
     * comes from runs with fixed seeds, so it depends on the program alone.
     */
    private int measureHorizon(Options.Switching switching) {
        int longest = 1;
        for (int i = 0; i < CALIBRATION_RUNS; i++) {
            Chooser walk = SeededChooser.of(Options.Strategy.RANDOM, new Prng(~i), Math.max(longest, 100));
            int limit = Math.min(options.stepLimit(), CALIBRATION_STEP_LIMIT);
            SimulatedRun run = workspace.prepare(
                    program,
                    new RunPlan(Options.Memory.ASAN, switching, false, limit, walk, null),
                    RecordedDetail.NONE);
            longest = Math.max(longest, run.measureSteps());
        }
        return longest;
    }

    private static String savedSchedule() {
        return "a saved schedule";
    }
}
