package epsim.core.programs;

import java.util.List;

/** What a small program needs, so that one text runs both in the simulator and on a peer's real threads. */
public interface Machine {
    /** A plain word of shared memory that starts at zero. */
    interface Variable {
        public long get();

        public void set(long value);

        /** A read and then a write, which other threads can come between. */
        default void add(long delta) {
            set(get() + delta);
        }
    }

    interface Lock {
        void holding(Runnable section);
    }

    Variable variable(String name);

    Lock lock(String name);

    /** Starts a thread for each body, in order, and waits for them all. */
    void concurrently(List<Runnable> bodies);

    void check(boolean condition, String assertion);

    /** A loop that carries nothing but its counter from one round to the next. */
    default void repeat(int times, Runnable body) {
        for (int round = 0; round < times; round++) {
            body.run();
        }
    }
}
