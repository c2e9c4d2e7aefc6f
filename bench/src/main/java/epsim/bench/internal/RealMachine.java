package epsim.bench.internal;

import epsim.core.programs.Machine;
import java.util.List;

/** Java's own threads, fields and monitors, for Lincheck to instrument. */
final class RealMachine implements Machine {
    final Stamps failures = new Stamps();

    private static final class Word implements Variable {
        private volatile long value;

        @Override
        public long get() {
            return value;
        }

        @Override
        public void set(long value) {
            this.value = value;
        }
    }

    private static final class Monitor implements Lock {
        @Override
        public synchronized void holding(Runnable section) {
            section.run();
        }
    }

    @Override
    public Variable variable(String name) {
        return new Word();
    }

    @Override
    public Lock lock(String name) {
        return new Monitor();
    }

    /** Lincheck sees only what the test's own thread throws, so another thread's failure is thrown here. */
    @Override
    public void concurrently(List<Runnable> bodies) {
        Thread[] threads = new Thread[bodies.size()];
        AssertionError[] thrown = new AssertionError[1];
        for (int i = 0; i < threads.length; i++) {
            Runnable body = bodies.get(i);
            threads[i] = new Thread(() -> {
                try {
                    body.run();
                } catch (AssertionError failure) {
                    thrown[0] = failure;
                }
            });
            threads[i].start();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        if (thrown[0] != null) {
            throw thrown[0];
        }
    }

    @Override
    public void check(boolean condition, String assertion) {
        if (!condition) {
            failures.stamp();
            throw new AssertionError(assertion);
        }
    }
}
