package epsim.explore.internal.workers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Shares numbered pieces of work among Java threads. Pieces are handed out in order and each is finished, so the work
 * that was done is always a prefix of the numbers, however many threads there were.
 *
 * @param interrupted whether the user has asked to stop
 * @param patience how long a model may run without reaching the scheduler
 */
public record Workers(int jobs, BooleanSupplier interrupted, Progress progress, Duration patience) {
    public static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(10);

    public Workers {
        checkArgument(jobs > 0, "there must be a job");
    }

    /** Workers that show no progress and are never interrupted. */
    public static Workers of(int jobs) {
        return new Workers(jobs, () -> false, Progress.NONE, DEFAULT_PATIENCE);
    }

    /** The same workers, for work that must be finished even after the user has asked to stop. */
    public Workers uninterruptible() {
        return new Workers(jobs, () -> false, progress, patience);
    }

    /**
     * Does pieces 0 to {@code count - 1}, until a worker says that it is enough, the time is up or the user
     * interrupts. If pieces throw, the exception of the lowest is thrown here.
     *
     * @param what names the work on the progress line
     * @throws SimulationFault if a model loops without reaching the scheduler
     */
    @CanIgnoreReturnValue
    public Search.Ending run(String what, long count, Optional<Duration> time, Supplier<Worker> newWorker) {
        return new WorkerPool(this, what, count, newWorker).run(time);
    }

    /** What one thread does with each of its items, and the heartbeat of the item that it is at. */
    public record Task<T, R>(Function<T, R> work, ToLongFunction<T> heartbeat) {}

    /** Applies a task to every item. The user cannot interrupt it. */
    @CanIgnoreReturnValue
    public <T, R> List<R> map(String what, List<T> items, Function<T, String> describe, Supplier<Task<T, R>> newTask) {
        SortedMap<Long, R> results = new ConcurrentSkipListMap<>();
        uninterruptible().run(what, items.size(), Optional.empty(), () -> {
            Task<T, R> task = newTask.get();
            return new Worker(
                    index -> {
                        results.put(index, task.work().apply(items.get((int) index)));
                        return true;
                    },
                    index -> task.heartbeat().applyAsLong(items.get((int) index)),
                    index -> describe.apply(items.get((int) index)));
        });
        return List.copyOf(results.values());
    }

    /** The same, with a runner of the target for each thread. */
    public <T, R> List<R> map(
            String what, Target target, List<T> items, Function<T, String> describe, BiFunction<Runner, T, R> task) {
        return map(what, items, describe, () -> {
            Runner runner = target.newRunner();
            return new Task<>(item -> task.apply(runner, item), item -> runner.heartbeat());
        });
    }

    /** Makes one run, or a few, on a worker's large stack and under the watchdog. */
    public <R> R call(String what, Target target, Function<Runner, R> task) {
        return map(what, target, List.of(what), Function.identity(), (runner, unused) -> task.apply(runner))
                .get(0);
    }

    /** Does something short that runs a model's code outside a runner, under the watchdog. */
    public <R> R watch(String what, Supplier<R> task) {
        Task<String, R> once = new Task<>(unused -> task.get(), unused -> 0);
        return map(what, List.of(what), Function.identity(), () -> once).get(0);
    }
}
