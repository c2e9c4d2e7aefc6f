package epsim.explore.internal.workers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Stopwatch;
import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Shares numbered pieces of work among Java threads. Pieces are handed out in order, so unless one is cancelled, the work
 * that was done is a prefix of the numbers, however many threads there were.
 *
 * @param interrupted whether the user has asked to stop
 * @param patience how long a model may run without reaching the scheduler
 */
public record Workers(int jobs, BooleanSupplier interrupted, Progress progress, Duration patience, Deadline deadline) {
    public static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(10);
    private static final Duration GRACE = Duration.ofMillis(500);

    public Workers {
        checkArgument(jobs > 0, "there must be a job");
    }

    /** Workers that show no progress and are never stopped. */
    public static Workers of(int jobs) {
        return new Workers(
                jobs,
                () -> false,
                Progress.NONE,
                DEFAULT_PATIENCE,
                Deadline.after(Stopwatch.createStarted(), Optional.empty()));
    }

    public Workers until(Deadline other) {
        return new Workers(jobs, interrupted, progress, patience, other);
    }

    /** So many of them, which show no progress: for work inside a piece of other work. */
    public Workers quiet(int fewer) {
        return new Workers(fewer, interrupted, Progress.NONE, patience, deadline);
    }

    /** The same workers, for what a report can hardly do without. They stop half a second later. */
    public Workers withGrace() {
        return new Workers(jobs, interruptedAWhileAgo(), progress, patience, deadline.extendedBy(GRACE));
    }

    /** Whether the user has interrupted or the deadline has passed. */
    public boolean mustStop() {
        return interrupted.getAsBoolean() || deadline.hasPassed();
    }

    /**
     * Does pieces 0 to {@code count - 1}, until a worker says that it is enough, the time is up or they must stop. A
     * piece that would hold them up then is cancelled. If pieces throw, the exception of the lowest is thrown here.
     *
     * @param what names the work on the progress line
     * @throws SimulationFault if a model loops without reaching the scheduler
     */
    @CanIgnoreReturnValue
    public Search.Ending run(String what, long count, BooleanSupplier timeIsUp, Supplier<Worker> newWorker) {
        BooleanSupplier overdue = interruptedAWhileAgo();
        return new WorkerPool(this, what, count, newWorker, () -> overdue.getAsBoolean() || deadline.hasPassed())
                .run(timeIsUp);
    }

    /** What one thread does with each of its items, and the heartbeat of the item that it is at. */
    public record Task<T, R>(Function<T, R> work, ToLongFunction<T> heartbeat) {
        /** For runs that were watched when they were first made. */
        public static <T, R> Task<T, R> unwatched(Function<T, R> work) {
            return new Task<>(work, unused -> System.nanoTime());
        }
    }

    /** Applies a task to every item, whatever the user or the deadline says. */
    @CanIgnoreReturnValue
    public <T, R> List<R> map(String what, List<T> items, Function<T, String> describe, Supplier<Task<T, R>> newTask) {
        return new Workers(jobs, () -> false, progress, patience, Deadline.after(deadline.clock(), Optional.empty()))
                .tryMap(what, items, describe, newTask).stream()
                        .map(Optional::orElseThrow)
                        .toList();
    }

    /** The same, with a runner of the target for each thread. */
    public <T, R> List<R> map(
            String what, Target target, List<T> items, Function<T, String> describe, BiFunction<Runner, T, R> task) {
        return map(what, items, describe, withRunner(target, task));
    }

    /** Applies a task to the items in order until they {@linkplain #mustStop must stop}. The rest have no result. */
    public <T, R> List<Optional<R>> tryMap(
            String what, List<T> items, Function<T, String> describe, Supplier<Task<T, R>> newTask) {
        Map<Integer, R> results = new ConcurrentHashMap<>();
        Supplier<Worker> newWorker = () -> {
            Task<T, R> task = newTask.get();
            return new Worker(
                    index -> {
                        results.put((int) index, task.work().apply(items.get((int) index)));
                        return true;
                    },
                    index -> task.heartbeat().applyAsLong(items.get((int) index)),
                    index -> describe.apply(items.get((int) index)));
        };
        if (!mustStop()) {
            new WorkerPool(this, what, items.size(), newWorker, this::mustStop).run(() -> false);
        }
        return IntStream.range(0, items.size())
                .mapToObj(index -> Optional.ofNullable(results.get(index)))
                .toList();
    }

    /** The same, with a runner of the target for each thread. */
    public <T, R> List<Optional<R>> tryMap(
            String what, Target target, List<T> items, Function<T, String> describe, BiFunction<Runner, T, R> task) {
        return tryMap(what, items, describe, withRunner(target, task));
    }

    /** Makes one run, or a few, on a worker's large stack and under the watchdog. */
    public <R> R call(String what, Target target, Function<Runner, R> task) {
        return map(what, target, List.of(what), Function.identity(), (runner, unused) -> task.apply(runner))
                .get(0);
    }

    /** As {@link #call}, but throws {@link CancellationException} if they must stop. */
    public <R> R callOrCancel(String what, Target target, Function<Runner, R> task) {
        return tryMap(what, target, List.of(what), Function.identity(), (runner, unused) -> task.apply(runner))
                .get(0)
                .orElseThrow(CancellationException::new);
    }

    /** Does something short that runs a model's code outside a runner, under the watchdog. */
    public <R> R watch(String what, Supplier<R> task) {
        Task<String, R> once = new Task<>(unused -> task.get(), unused -> 0);
        return map(what, List.of(what), Function.identity(), () -> once).get(0);
    }

    private static <T, R> Supplier<Task<T, R>> withRunner(Target target, BiFunction<Runner, T, R> task) {
        return () -> {
            Runner runner = target.newRunner();
            return new Task<>(item -> task.apply(runner, item), item -> runner.heartbeat());
        };
    }

    private BooleanSupplier interruptedAWhileAgo() {
        Supplier<Duration> firstSeen = Suppliers.memoize(() -> deadline.clock().elapsed());
        return () -> interrupted.getAsBoolean()
                && firstSeen.get().plus(GRACE).compareTo(deadline.clock().elapsed()) <= 0;
    }
}
