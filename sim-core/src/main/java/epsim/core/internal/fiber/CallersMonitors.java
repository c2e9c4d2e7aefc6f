package epsim.core.internal.fiber;

import java.util.Arrays;

/**
 * Keeps a caller's {@code synchronized} locks with the caller. From JDK 24, a continuation that yields takes its Java
 * thread's whole stack of fast locks with it, since under a virtual thread all of them are its own. Under ours they are
 * the caller's, who would lose them, and the JVM would then crash.
 */
final class CallersMonitors {
    /** HotSpot's {@code LockStack::CAPACITY}. */
    private static final int FAST_LOCKS = 8;

    private static final boolean AT_RISK = Runtime.version().feature() >= 24;

    private final Object[] fillers = new Object[FAST_LOCKS];

    CallersMonitors() {
        Arrays.setAll(fillers, unused -> new Object());
    }

    /** Fills that stack once. HotSpot makes room by turning the older locks into full monitors, which stay put. */
    void secure() {
        if (AT_RISK) {
            holdFrom(0);
        }
    }

    private void holdFrom(int index) {
        if (index < fillers.length) {
            synchronized (fillers[index]) {
                holdFrom(index + 1);
            }
        }
    }
}
