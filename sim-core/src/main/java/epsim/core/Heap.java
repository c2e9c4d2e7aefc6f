package epsim.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Addressed memory, checked on each access. An address is a {@code long}, 0 is NULL, and memory that was never written
 * reads as zero. It is backed lazily: a run pays for what it touches.
 */
public interface Heap {
    /** The fault that makes {@link #tryMalloc} and {@link #tryCalloc} return NULL. */
    String ALLOCATION_FAILS = "allocation-fails";

    /** Allocates a block. {@code name} stands for it in reports; a block that is never freed is a leak. */
    long malloc(long size, String name);

    long calloc(long size, String name);

    /** As {@link #malloc}, or NULL if the fault {@link #ALLOCATION_FAILS} strikes at {@code site}. */
    long tryMalloc(long size, String name, String site);

    /** As {@link #calloc}, or NULL if the fault {@link #ALLOCATION_FAILS} strikes at {@code site}. */
    long tryCalloc(long size, String name, String site);

    /** Zeroed memory that lasts as long as the process, such as a global or the caller's stack frame. */
    long global(long size, String name);

    /** Frees a block; NULL is ignored. */
    void free(long address);

    /** Reads a field of the struct at {@code base}. A field of 4 bytes is signed, smaller ones are not. */
    long read(long base, Field field);

    void write(long base, Field field, long value);

    /** Returns the new value. */
    @CanIgnoreReturnValue
    default long add(long base, Field field, long delta) {
        long sum = read(base, field) + delta;
        write(base, field, sum);
        return sum;
    }

    /** Reads a range and discards the bytes, as copying out of a buffer does. */
    void readRange(long address, long length);

    /** Sets a range to one byte value, as {@code memset} does. */
    void fill(long address, long length, int value);

    /** Gives the block or pool slot at {@code address} a better name; evaluated only in a traced run. */
    void rename(long address, Supplier<String> name);

    /** The name of what is at {@code address}, for {@link Sim#note}. */
    String describe(long address);

    /** Attaches the Java side of the struct at {@code address}: its locks, pools and other parts that never change. */
    void attach(long address, Object object);

    /**
     * Follows a pointer to the object that was attached there last. If there is none of that type, the pointer is null
     * or wild, and the run ends as the first access through it would.
     */
    <T> T attached(long address, Class<T> type);

    /** What was attached there last, if it is of that type. This is no access, and so never fails. */
    <T> Optional<T> findAttached(long address, Class<T> type);

    /** Circular doubly linked lists in this heap. */
    Lists lists();

    /** A pool of fixed-size slots that has no memory yet. */
    Pool pool(String name, long slotSize);
}
