package epsim.models.internal.os;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Sim;
import epsim.core.SimThread;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A value for each simulated thread, made when that thread first asks. What changes inside it must be tracked state. */
public final class PerThread<T> {
    private final Sim sim;
    private final Supplier<T> initial;

    // A plain list is sound here: an entry starts as the initial value, and is never replaced.
    private final List<Entry<T>> entries = new ArrayList<>();

    public PerThread(Sim sim, Supplier<T> initial) {
        this.sim = sim;
        this.initial = initial;
    }

    /** The running thread's value. */
    @CanIgnoreReturnValue
    public T get() {
        SimThread thread = sim.currentThread();
        for (Entry<T> entry : entries) {
            if (entry.thread().equals(thread)) {
                return entry.value();
            }
        }
        T value = initial.get();
        entries.add(new Entry<>(thread, value));
        return value;
    }

    /** The values of all threads that have asked for theirs. */
    public List<T> all() {
        return entries.stream().map(Entry::value).toList();
    }

    private record Entry<T>(SimThread thread, T value) {}
}
