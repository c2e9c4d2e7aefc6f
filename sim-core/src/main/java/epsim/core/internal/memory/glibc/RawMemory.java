package epsim.core.internal.memory.glibc;

/** Memory as the allocator sees it: no blocks and no checks, except that an unmapped address ends the run. */
public interface RawMemory {
    /** Reads an aligned word. Memory that was never written reads as zero. */
    long load(long address);

    /** Writes an aligned word. */
    void store(long address, long value);

    /** Clears whole, aligned words. */
    void zero(long address, long length);

    /** Ends the run as {@code malloc_printerr} does. It does not return, so write {@code throw memory.abort(...)}. */
    RuntimeException abort(String glibcMessage);
}
