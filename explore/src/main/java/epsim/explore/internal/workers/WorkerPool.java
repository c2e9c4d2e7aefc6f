package epsim.explore.internal.workers;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import epsim.core.internal.Runner;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The threads of one call of {@link Workers#run}. The calling thread keeps the time and is the watchdog. */
final class WorkerPool {
    /** A continuation runs on its carrier's stack, and only the simulated stack may limit a model's recursion. */
    private static final long STACK_BYTES = 256L << 20;

    private static final Duration TICK = Duration.ofMillis(100);
    private static final int MOST_FRAMES = 24;

    private final Workers workers;
    private final String what;
    private final long count;
    private final List<WorkerThread> threads = new ArrayList<>();
    private final AtomicLong next = new AtomicLong();
    private final CountDownLatch running;
    private volatile boolean stopping;

    WorkerPool(Workers workers, String what, long count, Supplier<Worker> newWorker) {
        this.workers = workers;
        this.what = what;
        this.count = count;
        for (int job = 0; job < Math.min(workers.jobs(), count); job++) {
            threads.add(new WorkerThread(newWorker.get()));
        }
        running = new CountDownLatch(threads.size());
    }

    Search.Ending run(Optional<Duration> time) {
        long start = System.nanoTime();
        Search.Ending ending = Search.Ending.ALL_SEEDS;
        threads.forEach(WorkerThread::start);
        try {
            do {
                if (!stopping && workers.interrupted().getAsBoolean()) {
                    ending = Search.Ending.INTERRUPTED;
                    stopping = true;
                } else if (!stopping
                        && time.isPresent()
                        && time.get().compareTo(Duration.ofNanos(System.nanoTime() - start)) <= 0) {
                    ending = Search.Ending.TIME_UP;
                    stopping = true;
                }
            } while (!awaitTick());
        } finally {
            stopping = true;
            workers.progress().clear();
        }
        // What a worker met past the lowest piece that stopped the work, one job alone would never have met.
        threads.stream()
                .filter(each -> each.stopped)
                .min(Comparator.comparingLong(each -> each.piece))
                .ifPresent(WorkerThread::rethrow);
        return done() == count ? Search.Ending.ALL_SEEDS : ending;
    }

    /** Whether all threads have ended. */
    private boolean awaitTick() {
        if (Uninterruptibles.awaitUninterruptibly(running, TICK)) {
            return true;
        }
        workers.progress().update(what, done(), count);
        threads.forEach(WorkerThread::watch);
        return false;
    }

    private long done() {
        return Math.min(next.get(), count);
    }

    private final class WorkerThread {
        private final Worker worker;
        private final Thread thread;
        private volatile long piece;
        private boolean stopped;
        private @Nullable Throwable failure;
        private long lastHeartbeat = -1;

        /** Ticks are counted, not timed, so a process that was suspended does not look stuck. */
        private int quietTicks;

        WorkerThread(Worker worker) {
            this.worker = worker;
            thread = new Thread(null, this::work, "epsim-worker", STACK_BYTES);
        }

        void start() {
            // A stuck model cannot be stopped, and must not keep the JVM alive.
            thread.setDaemon(true);
            thread.start();
        }

        private void work() {
            try {
                do {
                    long claimed = next.getAndIncrement();
                    if (claimed >= count) {
                        break;
                    }
                    piece = claimed;
                    stopped = !worker.perform().test(claimed);
                } while (!stopped && !stopping);
            } catch (RuntimeException | Error e) {
                failure = e;
                stopped = true;
            }
            if (stopped) {
                stopping = true;
            }
            running.countDown();
        }

        void rethrow() {
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
            }
        }

        void watch() {
            long heartbeat = worker.heartbeat().applyAsLong(piece) + piece;
            quietTicks = heartbeat == lastHeartbeat && thread.isAlive() ? quietTicks + 1 : 0;
            lastHeartbeat = heartbeat;
            if (TICK.multipliedBy(quietTicks).compareTo(workers.patience()) >= 0) {
                throw new SimulationFault(
                        "the model ran for " + workers.patience().toMillis() / 1000.0
                                + " s without reaching the scheduler ("
                                + worker.describe().apply(piece)
                                + "). A loop that waits must use Sim.loop, and must wait on tracked state. It is at:"
                                + Arrays.stream(stuckStack())
                                        .limit(MOST_FRAMES)
                                        .map(frame -> "\n    " + frame)
                                        .collect(Collectors.joining()));
            }
        }

        /** On platform threads the worker itself only waits, and the model is on one of the engine's threads. */
        private StackTraceElement[] stuckStack() {
            if (thread.getState() == Thread.State.RUNNABLE) {
                return thread.getStackTrace();
            }
            return Thread.getAllStackTraces().entrySet().stream()
                    .filter(other -> other.getKey().getState() == Thread.State.RUNNABLE)
                    .map(Map.Entry::getValue)
                    .filter(WorkerPool::isInModel)
                    .findFirst()
                    .orElseGet(thread::getStackTrace);
        }
    }

    private static boolean isInModel(StackTraceElement[] stack) {
        return Arrays.stream(stack).anyMatch(frame -> frame.getClassName().startsWith(Runner.class.getPackageName()));
    }
}
