package epsim.models.internal.libfabric.shm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Sim;

/** One mapping of a {@link Segment} into the application's process: what an {@code smr_region} pointer points to. */
final class SmrRegion {
    private static final long TOTAL_SIZE = 16 << 20;

    private final Sim sim;
    private final Segment segment;
    private final Cell mapped;

    /** Stands for the pages, so that a mapping which is lost is a leak. */
    private final long pages;

    private SmrRegion(Sim sim, Segment segment) {
        this.sim = sim;
        this.segment = segment;
        mapped = sim.cell(1);
        pages = sim.heap().calloc(TOTAL_SIZE, "the mapping of " + segment.name + "'s region");
    }

    /** {@code mmap}. Returns the pointer. */
    static long map(Sim sim, Segment segment) {
        long pointer = sim.heap().global(8, segment.name + ".region");
        sim.heap().attach(pointer, new SmrRegion(sim, segment));
        return pointer;
    }

    /** Follows a pointer, which may be NULL or unmapped. */
    @CanIgnoreReturnValue
    static Segment at(Heap heap, long pointer) {
        return heap.attached(pointer, SmrRegion.class).access();
    }

    /** {@code munmap(region, region->total_size)}. */
    static void unmap(Heap heap, long pointer) {
        SmrRegion region = heap.attached(pointer, SmrRegion.class);
        region.access();
        region.mapped.set(0);
        heap.free(region.pages);
    }

    /** Unlike freed memory, unmapped pages fault under every allocator. */
    @CanIgnoreReturnValue
    private Segment access() {
        if (mapped.get() == 0) {
            throw sim.fail(Finding.Kind.SEGFAULT, "access to a shared region after munmap");
        }
        return segment;
    }
}
