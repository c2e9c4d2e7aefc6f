package epsim.explore.internal.sweep;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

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

    /**
     * What was done.
     *
     * @param pieces the pieces below this number are done
     */
    public record Done<W>(List<W> workers, long pieces, Search.Ending ending) {}

    /**
     * Does pieces 0 to {@code count - 1}, until a worker says that it is enough, the time is up or the user
     * interrupts. If pieces throw, the exception of the lowest is thrown here.
     *
     * @param what names the work on the progress line
     * @throws SimulationFault if a model loops without reaching the scheduler
     */
    @CanIgnoreReturnValue
    public <W extends Worker> Done<W> run(String what, long count, Optional<Duration> time, Supplier<W> newWorker) {
        return new Crew<>(this, what, count, newWorker).run(time);
    }

    /** Applies {@code task} to every item, with a runner for each thread. The user cannot interrupt it. */
    public <T, R> List<R> map(
            String what, Target target, List<T> items, Function<T, String> describe, BiFunction<Runner, T, R> task) {
        SortedMap<Long, R> results = new ConcurrentSkipListMap<>();
        new Workers(jobs, () -> false, progress, patience)
                .run(what, items.size(), Optional.empty(), () -> new RunnerWorker(target.newRunner()) {
                    @Override
                    public boolean perform(long index) {
                        results.put(index, task.apply(runner, items.get((int) index)));
                        return true;
                    }

                    @Override
                    public String describe(long index) {
                        return describe.apply(items.get((int) index));
                    }
                });
        return List.copyOf(results.values());
    }

    /** Makes one run, or a few, on a worker's large stack and under the watchdog. */
    public <R> R call(String what, Target target, Function<Runner, R> task) {
        return map(what, target, List.of(what), Function.identity(), (runner, unused) -> task.apply(runner))
                .get(0);
    }

    /** Does something short that runs a model's code outside a runner, under the watchdog. */
    public <R> R watch(String what, Supplier<R> task) {
        List<R> result = new ArrayList<>();
        run(what, 1, Optional.empty(), () -> new Worker() {
            @Override
            public boolean perform(long index) {
                return result.add(task.get());
            }

            @Override
            public long heartbeat() {
                return 0;
            }

            @Override
            public String describe(long index) {
                return what;
            }
        });
        return result.get(0);
    }
}
