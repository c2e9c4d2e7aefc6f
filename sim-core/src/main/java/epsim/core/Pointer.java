package epsim.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** A typed pointer into the heap. A model extends it once per struct, so that its methods read like the C functions. */
public abstract class Pointer {
    protected final Heap heap;
    private final long address;

    protected Pointer(Heap heap, long address) {
        this.heap = heap;
        this.address = address;
    }

    public final long address() {
        return address;
    }

    /** The address of a field, as {@code &p->field} gives it. */
    public final long at(Field field) {
        return field.in(address);
    }

    public final long get(Field field) {
        return heap.read(address, field);
    }

    public final void set(Field field, long value) {
        heap.write(address, field, value);
    }

    /** Returns the new value. */
    @CanIgnoreReturnValue
    public final long add(Field field, long delta) {
        return heap.add(address, field, delta);
    }

    public final boolean hasAny(Field flags, long bits) {
        return (get(flags) & bits) != 0;
    }

    public final void setBits(Field flags, long bits) {
        set(flags, get(flags) | bits);
    }

    public final void clearBits(Field flags, long bits) {
        set(flags, get(flags) & ~bits);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Pointer pointer && pointer.address == address;
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(address);
    }

    @Override
    public String toString() {
        return heap.describe(address);
    }
}
