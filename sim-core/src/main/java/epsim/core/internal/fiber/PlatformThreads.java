package epsim.core.internal.fiber;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Fibers on platform threads that hand a baton to each other. It works on every JDK, and is far slower. */
final class PlatformThreads implements Fibers {
    /** Only address space until it is used. The simulated stack must run out before the JVM's does. */
    private static final long STACK_BYTES = 256L << 20;

    private static final Executor CARRIERS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                Thread carrier = new Thread(null, task, "epsim-carrier", STACK_BYTES);
                carrier.setDaemon(true);
                return carrier;
            });

    private final Semaphore driver = new Semaphore(0);

    private final class Carried implements Fiber {
        private final Body body;
        private final Semaphore baton = new Semaphore(0);
        private boolean started;

        Carried(Body body) {
            this.body = body;
        }

        void wake() {
            if (started) {
                baton.release();
            } else {
                started = true;
                CARRIERS.execute(() -> handTo(body.run()));
            }
        }
    }

    @Override
    public Fiber create(Body body) {
        return new Carried(body);
    }

    @Override
    public void enter(Fiber fiber) {
        handTo(fiber);
        driver.acquireUninterruptibly();
    }

    @Override
    public void transfer(Fiber from, @Nullable Fiber to) {
        handTo(to);
        ((Carried) from).baton.acquireUninterruptibly();
    }

    @Override
    public boolean needsUnwinding() {
        return true;
    }

    private void handTo(@Nullable Fiber fiber) {
        if (fiber == null) {
            driver.release();
        } else {
            ((Carried) fiber).wake();
        }
    }
}
