package epsim.models.internal.os;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.core.Cell;
import epsim.core.Sim;

/** Anonymous {@code mmap}. It fails apart from {@code malloc}, which may well have free memory when the kernel has none. */
public final class Mappings {
    /** The fault that makes one {@link #map} fail. */
    public static final String MMAP_FAILS = "mmap-fails";

    /** What a failed {@link #map} returns. */
    public static final long MAP_FAILED = -1;

    private static final long PAGE = 4096;

    private final Sim sim;
    private final Cell pagesLeft;

    public Mappings(Sim sim) {
        this.sim = sim;
        pagesLeft = sim.cell(Long.MAX_VALUE / 2);
    }

    /** From now on only this many more pages can be mapped, besides those that are given back. */
    public void limit(long pages) {
        pagesLeft.set(pages);
    }

    /**
     * Maps whole pages of zeros. They are a block of the {@link epsim.core.Heap}, and as well checked.
     *
     * @param name stands for the mapping in reports, and is the site of the fault {@link #MMAP_FAILS}
     */
    public long map(long bytes, String name) {
        long pages = pages(bytes);
        if (pages > pagesLeft.get() || sim.faultPoint(MMAP_FAILS, name)) {
            sim.note(() -> "mmap of " + name + " fails with ENOMEM");
            return MAP_FAILED;
        }
        pagesLeft.add(-pages);
        return sim.heap().calloc(pages * PAGE, name);
    }

    /** Unmaps the whole of one mapping. */
    public void unmap(long address, long bytes) {
        sim.heap().free(address);
        pagesLeft.add(pages(bytes));
    }

    private static long pages(long bytes) {
        checkArgument(bytes > 0, "a mapping needs a positive size");
        return (bytes + PAGE - 1) / PAGE;
    }
}
