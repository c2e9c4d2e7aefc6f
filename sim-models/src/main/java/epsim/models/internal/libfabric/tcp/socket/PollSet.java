package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Channel;
import epsim.core.Sim;
import java.util.ArrayList;
import java.util.List;

/** A level-triggered epoll set. Each descriptor carries a pointer into the heap, which may dangle. */
public final class PollSet {
    /** A descriptor's pointer, and the events that are wanted of it, or that it has. */
    public record Event(long pointer, boolean input, boolean output) {}

    private record Watch(Pollable descriptor, Event wanted) {
        boolean hasInput() {
            return wanted.input() && descriptor.isReadable();
        }

        boolean hasOutput() {
            return wanted.output() && descriptor.isWritable();
        }
    }

    private final Sim sim;
    private final Channel<Watch> watches;

    public PollSet(Sim sim) {
        this.sim = sim;
        watches = sim.channel();
    }

    /** Adds a descriptor, or replaces what is wanted of it. */
    public void watch(Pollable descriptor, Event wanted) {
        remove(descriptor);
        watches.add(new Watch(descriptor, wanted));
    }

    /** As {@link #watch}, but only if the descriptor is in the set. */
    public void modify(Pollable descriptor, Event wanted) {
        for (Watch watch : watches.snapshot()) {
            if (watch.descriptor().equals(descriptor)) {
                watch(descriptor, wanted);
            }
        }
    }

    public void remove(Pollable descriptor) {
        watches.removeIf(watch -> watch.descriptor().equals(descriptor));
    }

    public List<Pollable> descriptors() {
        return watches.snapshot().stream().map(Watch::descriptor).toList();
    }

    /** {@code epoll_wait} without waiting. */
    public List<Event> poll() {
        sim.preempt();
        List<Event> events = new ArrayList<>();
        for (Watch watch : watches.snapshot()) {
            boolean input = watch.hasInput();
            boolean output = watch.hasOutput();
            if (input || output) {
                events.add(new Event(watch.wanted().pointer(), input, output));
            }
        }
        return events;
    }

    /** Whether {@link #poll} would find something. It only reads tracked state. */
    public boolean isReady() {
        for (Watch watch : watches.snapshot()) {
            if (watch.hasInput() || watch.hasOutput()) {
                return true;
            }
        }
        return false;
    }
}
