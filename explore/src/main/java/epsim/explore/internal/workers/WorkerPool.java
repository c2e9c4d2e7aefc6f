package epsim.explore.internal.workers;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import epsim.core.internal.Runner;
import epsim.core.internal.fiber.Cancellation;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The threads of one call of {@link Workers#run}. The calling thread is the watchdog. */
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
    private final BooleanSupplier cancelsRuns;
    private volatile boolean stopping;
    private volatile boolean cancelledAPiece;

    WorkerPool(Workers workers, String what, long count, Supplier<Worker> newWorker, BooleanSupplier cancelsRuns) {
        this.workers = workers;
        this.what = what;
        this.count = count;
        this.cancelsRuns = cancelsRuns;
        for (int job = 0; job < Math.min(workers.jobs(), count); job++) {
            threads.add(new WorkerThread(newWorker.get()));
        }
        running = new CountDownLatch(threads.size());
    }

    Search.Ending run(BooleanSupplier timeIsUp) {
        threads.forEach(each -> each.begin(timeIsUp));
        try {
            while (!awaitTick()) {
                // Each tick shows progress and looks for a stuck model.
            }
        } finally {
            stopping = true;
            workers.progress().clear();
        }
        // What a worker met past the lowest piece that stopped the work, one job alone would never have met.
        threads.stream()
                .filter(each -> each.stopped)
                .min(Comparator.comparingLong(each -> each.piece))
                .ifPresent(WorkerThread::rethrow);
        if (done() == count && !cancelledAPiece) {
            return Search.Ending.ALL_SEEDS;
        }
        return workers.interrupted().getAsBoolean() ? Search.Ending.INTERRUPTED : Search.Ending.TIME_UP;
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

    private final class WorkerThread extends Thread implements Cancellation {
        private final Worker worker;
        private BooleanSupplier timeIsUp = () -> false;
        private volatile long piece;
        private boolean stopped;
        private @Nullable Throwable failure;
        private long lastHeartbeat = -1;

        /** Ticks are counted, not timed, so a process that was suspended does not look stuck. */
        private int quietTicks;

        WorkerThread(Worker worker) {
            super(null, null, "epsim-worker", STACK_BYTES);
            this.worker = worker;
        }

        void begin(BooleanSupplier until) {
            timeIsUp = until;
            // A stuck model cannot be stopped, and must not keep the JVM alive.
            setDaemon(true);
            start();
        }

        @Override
        public boolean isRequested() {
            return cancelsRuns.getAsBoolean();
        }

        @Override
        public void run() {
            try {
                do {
                    long claimed = next.getAndIncrement();
                    if (claimed >= count) {
                        break;
                    }
                    piece = claimed;
                    stopped = !worker.perform().test(claimed);
                } while (!stopped && !stopping && !timeIsUp.getAsBoolean() && !workers.mustStop());
            } catch (CancellationException e) {
                cancelledAPiece = true;
            } catch (RuntimeException | Error e) {
                failure = e;
                stopped = true;
            }
            stopping = true;
            running.countDown();
        }

        void rethrow() {
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
            }
        }

        void watch() {
            long heartbeat = worker.heartbeat().applyAsLong(piece) + piece;
            quietTicks = heartbeat == lastHeartbeat && isAlive() ? quietTicks + 1 : 0;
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
            if (getState() == Thread.State.RUNNABLE) {
                return getStackTrace();
            }
            return Thread.getAllStackTraces().entrySet().stream()
                    .filter(other -> other.getKey().getState() == Thread.State.RUNNABLE)
                    .map(Map.Entry::getValue)
                    .filter(WorkerPool::isInModel)
                    .findFirst()
                    .orElseGet(this::getStackTrace);
        }
    }

    private static boolean isInModel(StackTraceElement[] stack) {
        return Arrays.stream(stack).anyMatch(frame -> frame.getClassName().startsWith(Runner.class.getPackageName()));
    }
}
