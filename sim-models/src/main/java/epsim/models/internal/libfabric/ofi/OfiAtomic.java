package epsim.models.internal.libfabric.ofi;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Atomic;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;

/** {@code ofi_atomic32_t}, embedded in a struct: each use also touches the struct, which may have been freed. */
public final class OfiAtomic {
    private final Heap heap;
    private final long owner;
    private final Field field;
    private final Atomic value;

    /** A counter at zero, in {@code field} of the struct at {@code owner}. */
    public OfiAtomic(Sim sim, String ownerName, long owner, Field field) {
        this.heap = sim.heap();
        this.owner = owner;
        this.field = field;
        value = sim.atomic(ownerName + "." + field.name(), 0);
    }

    public long get() {
        heap.read(owner, field);
        return value.get();
    }

    public void set(long next) {
        heap.read(owner, field);
        value.set(next);
    }

    /** Returns the new value. */
    @CanIgnoreReturnValue
    public long increment() {
        heap.read(owner, field);
        return value.addAndGet(1);
    }

    /** Returns the new value. */
    @CanIgnoreReturnValue
    public long decrement() {
        heap.read(owner, field);
        return value.addAndGet(-1);
    }
}
