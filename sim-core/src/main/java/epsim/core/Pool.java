package epsim.core;

/**
 * Fixed-size slots carved out of heap blocks. A new region hands out its slots in index order. A released slot is the
 * next to be taken and keeps its contents.
 *
 * <p>Releasing a free slot is a double free, although ASan would miss it. Touching a free slot is only noted as a
 * broken invariant. The model allocates and frees the regions itself, under upstream's function names.
 */
public interface Pool {
    /** Adds {@code count} slots, the first at {@code firstSlot}, which lies in a live block. */
    void addRegion(long firstSlot, int count);

    /** Takes a slot, or returns NULL if none is free. */
    long take();

    void release(long slot);

    /**
     * Call it before freeing the regions of a pool whose slots must all have come back. One that is still in use is
     * reported as a leak when the run ends.
     */
    default void expectAllReleased() {}

    boolean hasFreeSlot();

    int indexOf(long slot);

    /** Plain arithmetic: the slot may be free. An index past the last region gives NULL. */
    long slotAt(int index);
}
