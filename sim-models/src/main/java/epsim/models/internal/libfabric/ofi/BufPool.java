package epsim.models.internal.libfabric.ofi;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Pool;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** {@code ofi_bufpool}: grows by one zeroed region at a time, and gives memory back only when it is destroyed. */
@Upstream(file = "prov/util/src/util_buf.c")
public final class BufPool extends Pointer {
    /** {@code sizeof(struct ofi_bufpool_hdr)} in a release build. */
    private static final int HEADER_SIZE = 32;

    private static final int PAGE_SIZE = 4096;

    private static final Struct POOL = Struct.named("ofi_bufpool");
    private static final Field FREE_LIST = POOL.field("free_list");
    public static final Field ENTRY_CNT = POOL.field("entry_cnt");
    private static final Field REGION_TABLE = POOL.field("region_table", Slist.SIZE);

    private static final Struct REGION = Struct.named("ofi_bufpool_region");
    private static final Field REGION_ENTRY = REGION.field("entry");
    private static final Field ALLOC_REGION = REGION.field("alloc_region");

    /**
     * {@code ofi_bufpool_attr}.
     *
     * @param size of an item, without the header
     * @param maxCount 0 for no limit
     * @param chunkCount slots per region; 0 for upstream's default
     * @param tracked whether every slot must be back before the pool is destroyed
     */
    public record Attributes(long size, int alignment, int maxCount, int chunkCount, boolean tracked) {
        public Attributes(long size, int alignment, int maxCount, int chunkCount) {
            this(size, alignment, maxCount, chunkCount, false);
        }

        /** For a pool without {@code OFI_BUFPOOL_NO_TRACK} whose owner gives back every slot when it closes. */
        public Attributes track() {
            return new Attributes(size, alignment, maxCount, chunkCount, true);
        }

        long entrySize() {
            return (size + HEADER_SIZE + alignment - 1) / alignment * alignment;
        }

        int slotsPerRegion() {
            if (chunkCount != 0) {
                return chunkCount;
            }
            return entrySize() < PAGE_SIZE ? 64 : 16;
        }
    }

    private final String name;
    private final Attributes attributes;
    private final Pool slots;
    private final Slist regions;
    private Runnable allocFn = () -> {};

    private BufPool(Sim sim, long address, String name, Attributes attributes) {
        super(sim.heap(), address);
        this.name = name;
        this.attributes = attributes;
        slots = heap.pool(name, attributes.entrySize());
        regions = new Slist(sim, at(REGION_TABLE), REGION_ENTRY);
    }

    /** A pool without a region, or null if memory is short. {@code name} stands for its regions in reports. */
    @Upstream("ofi_bufpool_create_attr")
    public static @Nullable BufPool create(Sim sim, String name, Attributes attributes) {
        long address = sim.heap().tryCalloc(POOL.size(), "ofi_bufpool", "ofi_bufpool_create_attr");
        return address == 0 ? null : new BufPool(sim, address, name, attributes);
    }

    /** Sets {@code alloc_fn}, with which a provider registers each new region. Call it before the pool is used. */
    public void onEachRegion(Runnable registration) {
        allocFn = registration;
    }

    /** A slot, or NULL if the pool is at its limit or memory is short. */
    @Upstream(value = "ofi_buf_alloc", file = "include/ofi_mem.h")
    public long alloc() {
        get(FREE_LIST);
        if (!slots.hasFreeSlot() && !grow()) {
            return 0;
        }
        set(FREE_LIST, 0);
        return slots.take();
    }

    /** The slot with this index, which must be free; or NULL as from {@link #alloc}. */
    @Upstream(value = "ofi_ibuf_alloc_at", file = "include/ofi_mem.h")
    public long allocAt(int index) {
        Deque<Long> passedOver = new ArrayDeque<>();
        long slot = alloc();
        while (slot != 0 && indexOf(slot) != index) {
            passedOver.push(slot);
            slot = alloc();
        }
        passedOver.forEach(slots::release);
        return slot;
    }

    @Upstream(value = "ofi_buf_free", file = "include/ofi_mem.h")
    public void free(long slot) {
        slots.release(slot);
        // The engine keeps the free list. The store is there for the detectors of races and of use after free.
        set(FREE_LIST, 0);
    }

    /** {@code ofi_buf_index}. */
    public int indexOf(long slot) {
        return slots.indexOf(slot);
    }

    /** Plain arithmetic: the slot may be free. An index past the last region gives NULL. */
    @Upstream(value = "ofi_bufpool_get_ibuf", file = "include/ofi_mem.h")
    public long getIbuf(int index) {
        get(ENTRY_CNT);
        return slots.slotAt(index);
    }

    /** Adds a region, and says whether it could. */
    @Upstream("ofi_bufpool_grow")
    public boolean grow() {
        if (attributes.maxCount() != 0 && get(ENTRY_CNT) >= attributes.maxCount()) {
            return false;
        }
        long region = heap.calloc(REGION.size(), "ofi_bufpool_region");
        long memory = regionAlloc();
        if (memory == 0) {
            heap.free(region);
            return false;
        }
        // One entry's worth of padding leads the region and holds the header of the first slot. The engine learns of
        // the
        // slots before the region is linked, after which another thread could free it.
        slots.addRegion(memory + attributes.entrySize(), attributes.slotsPerRegion());
        allocFn.run();
        heap.write(region, ALLOC_REGION, memory);
        regions.insertTail(region);
        add(ENTRY_CNT, attributes.slotsPerRegion());
        return true;
    }

    /** Frees every region, whether or not its slots are in use. A debug build asserts that those of a tracked pool are not. */
    @Upstream("ofi_bufpool_destroy")
    public void destroy() {
        if (attributes.tracked()) {
            slots.expectAllReleased();
        }
        while (!regions.isEmpty()) {
            long region = regions.removeHead();
            regionFree(region);
            heap.free(region);
        }
        heap.free(address());
    }

    @Upstream("ofi_bufpool_region_alloc")
    private long regionAlloc() {
        return memalign((attributes.slotsPerRegion() + 1) * attributes.entrySize());
    }

    @Upstream("ofi_bufpool_region_free")
    private void regionFree(long region) {
        freealign(heap.read(region, ALLOC_REGION));
    }

    /** Also stands for the {@code memset} that follows it, so that a region costs only what is touched. */
    @Upstream(value = "ofi_memalign", file = "include/unix/osd.h")
    private long memalign(long size) {
        return heap.tryCalloc(size, name, "ofi_bufpool_grow");
    }

    @Upstream(value = "ofi_freealign", file = "include/unix/osd.h")
    private void freealign(long memory) {
        heap.free(memory);
    }
}
