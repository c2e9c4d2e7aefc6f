package epsim.core.internal.schedule;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.core.Timer;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Virtual time, which moves only when a timer fires. Timers fire in order of their deadlines. */
public final class Clock {
    /** How late a thread or a device may be. A timer that is due within this races with them. */
    private static final long SLACK_NANOS = Duration.ofMillis(100).toNanos();

    private static final long ID = Mix.of(-1, 2);

    private final Scheduler scheduler;
    private final Store store;
    private final int nowLocation;
    private final List<SimTimer> pending = new ArrayList<>(0);

    /** The locations of timers without an event that a thread has seen run out. */
    private final BitSet runOut = new BitSet(0);

    private final class SimTimer implements Timer {
        private final long deadline;
        private final int firedLocation = scheduler.newLocation(0);
        private final @Nullable Runnable body;
        private final EventActor event;

        SimTimer(long deadline, Supplier<String> text, @Nullable Runnable body) {
            this.deadline = deadline;
            this.body = body;
            event = scheduler.event(EventActor.Kind.TIMER, null, text, this::fire);
        }

        private void fire() {
            pending.remove(this);
            store.write(nowLocation, Math.max(deadline, store.peek(nowLocation)));
            store.write(firedLocation, 1);
            if (body != null) {
                body.run();
            }
        }

        @Override
        public boolean expired() {
            boolean fired = store.read(firedLocation) != 0;
            if (fired && body == null && !store.isQuiet()) {
                runOut.set(firedLocation);
            }
            return fired;
        }

        @Override
        public void cancel() {
            store.touch(nowLocation, true);
            if (pending.remove(this)) {
                // It may keep a pending timer from ever firing.
                store.listener().mayBeNoticed();
            }
            scheduler.disable(event);
        }
    }

    Clock(Scheduler scheduler) {
        this.scheduler = scheduler;
        store = scheduler.store;
        nowLocation = store.create(ID, 0);
    }

    public Duration now() {
        return Duration.ofNanos(store.read(nowLocation));
    }

    public Timer start(Duration delay, Supplier<String> text, @Nullable Runnable body) {
        checkArgument(!delay.isNegative(), "a timer cannot run out in the past");
        store.touch(nowLocation, true);
        SimTimer timer = new SimTimer(store.peek(nowLocation) + delay.toNanos(), text, body);
        int place = pending.size();
        while (place > 0 && pending.get(place - 1).deadline > timer.deadline) {
            place--;
        }
        if (place == 0 && hasTimers()) {
            scheduler.disable(pending.get(0).event);
        }
        pending.add(place, timer);
        return timer;
    }

    /** Time stops with the last thread, so it matters whether a timer fires before a thread ends. */
    void threadEnded() {
        if (hasTimers()) {
            // It may keep a pending timer from ever firing.
            store.listener().mayBeNoticed();
        }
    }

    public boolean hasTimers() {
        return !pending.isEmpty();
    }

    boolean hasRunOut(int location) {
        return runOut.get(location);
    }

    /** Makes the earliest timer ready if it may fire now. Time stops with the last thread that is no daemon. */
    void offerTimer(int readyActors) {
        SimTimer first = pending.get(0);
        boolean nothingElseIsReady = readyActors == (first.event.isReady() ? 1 : 0);
        boolean isNear = first.deadline - store.peek(nowLocation) <= SLACK_NANOS;
        if (scheduler.allForegroundThreadsEnded() || !(isNear || nothingElseIsReady)) {
            scheduler.disable(first.event);
            return;
        }
        if (!isNear) {
            scheduler.idleThreads.becameQuiescent();
        }
        scheduler.enable(first.event);
    }

    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos % 1_000_000_000 == 0) {
            return nanos / 1_000_000_000 + " s";
        }
        return nanos % 1_000_000 == 0 ? nanos / 1_000_000 + " ms" : nanos + " ns";
    }
}
