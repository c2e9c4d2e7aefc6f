package epsim.core.internal.memory;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import epsim.core.Pool;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A pool whose free list is tracked outside its slots, so that a released slot keeps all of its contents. */
final class SlotPool implements Pool {
    /** In a slot's link. A released slot holds the next free slot's index plus one, or 0. */
    static final long IN_USE = -1;

    /** The slots in one block. They come to exist when they are first looked at. */
    final class Span {
        private final Block block;
        private final long firstSlot;
        private final int firstIndex;
        private final int count;
        private @Nullable PoolSlot[] slots = new PoolSlot[4];

        private Span(Block block, long firstSlot, int firstIndex, int count) {
            this.block = block;
            this.firstSlot = firstSlot;
            this.firstIndex = firstIndex;
            this.count = count;
        }

        @Nullable
        PoolSlot slotAt(long address) {
            long offset = address - firstSlot;
            return offset < 0 || offset >= count * slotSize ? null : slot((int) (offset / slotSize));
        }

        void forEachSlotInUse(Consumer<PoolSlot> visitor) {
            for (PoolSlot slot : slots) {
                if (slot != null && slot.usable) {
                    visitor.accept(slot);
                }
            }
        }

        private PoolSlot slot(int place) {
            if (place >= slots.length) {
                slots = Arrays.copyOf(slots, Math.max(place + 1, slots.length * 2));
            }
            PoolSlot slot = slots[place];
            if (slot == null) {
                int index = firstIndex + place;
                int link = store.createInHeap(Mix.of(store.id(freeList), index));
                slot = new PoolSlot(firstSlot + place * slotSize, slotSize, index, link, block, name);
                slots[place] = slot;
            }
            return slot;
        }
    }

    private final Store store;
    private final CheckedHeap heap;
    private final String name;
    private final long slotSize;
    private final List<Span> spans = new ArrayList<>(1);
    private final int freeList;
    private final int everTaken;
    private final int capacity;
    private final int inUse;

    SlotPool(CheckedHeap heap, Store store, IntSupplier newLocation, String name, long slotSize) {
        checkArgument(slotSize > 0 && slotSize % 8 == 0, "the slots of %s must be whole words", name);

        this.heap = heap;
        this.name = name;
        this.slotSize = slotSize;
        this.store = store;
        freeList = newLocation.getAsInt();
        everTaken = newLocation.getAsInt();
        capacity = newLocation.getAsInt();
        inUse = newLocation.getAsInt();
    }

    @Override
    public void addRegion(long firstSlot, int count) {
        Block block = heap.blocks.containing(firstSlot);
        if (block == null || !block.usable || block.span != null || firstSlot + count * slotSize > block.end) {
            throw new IllegalArgumentException("the slots of " + name + " must lie in a live block of their own");
        }
        block.span = new Span(block, firstSlot, (int) store.add(capacity, count) - count, count);
        spans.add(block.span);
    }

    @Override
    public long take() {
        heap.switchPoint(null);
        long released = store.read(freeList);
        if (released == 0 && store.read(everTaken) == store.read(capacity)) {
            return 0;
        }
        PoolSlot slot = requireNonNull(slot((int) (released != 0 ? released : store.add(everTaken, 1)) - 1));
        changeFreeList(slot);
        store.write(freeList, store.read(slot.linkLocation));
        store.write(slot.linkLocation, IN_USE);
        store.add(inUse, 1);
        slot.usable = slot.block.usable;
        slot.freedWhileLinked = null;
        heap.born(slot);
        return slot.start;
    }

    @Override
    public void release(long address) {
        heap.switchPoint(null);
        PoolSlot slot = find(address);
        if (slot == null || slot.start != address) {
            heap.touch(address);
            throw heap.errors.invalidFree(address);
        }
        changeFreeList(slot);
        if (store.read(slot.linkLocation) != IN_USE) {
            throw heap.errors.doubleFree(slot);
        }
        heap.died(slot);
        slot.usable = false;
        store.write(slot.linkLocation, store.read(freeList));
        store.write(freeList, slot.index + 1L);
        store.add(inUse, -1);
    }

    /** The real link lies in the slot's block, so changing it touches that block. */
    private void changeFreeList(PoolSlot slot) {
        heap.touchBlock(slot.block, slot.start);
        store.listener().wroteAllOf(freeList, slot.start);
    }

    @Override
    public void expectAllReleased() {
        for (Span span : spans) {
            span.forEachSlotInUse(heap.errors::noteNeverReleased);
        }
    }

    @Override
    public boolean hasFreeSlot() {
        store.listener().usedPartOf(freeList);
        return store.read(inUse) < store.read(capacity);
    }

    @Override
    public int indexOf(long address) {
        PoolSlot slot = find(address);
        if (slot == null) {
            heap.touch(address);
            throw heap.errors.wildPointer(address, "slot of the pool that the code expects");
        }
        return slot.index;
    }

    @Override
    public long slotAt(int index) {
        PoolSlot slot = index < 0 || index >= store.read(capacity) ? null : slot(index);
        return slot == null ? 0 : slot.start;
    }

    private @Nullable PoolSlot slot(int index) {
        for (Span span : spans) {
            if (index < span.firstIndex + span.count) {
                return span.slot(index - span.firstIndex);
            }
        }
        return null;
    }

    private @Nullable PoolSlot find(long address) {
        for (Span span : spans) {
            PoolSlot slot = span.slotAt(address);
            if (slot != null) {
                return slot;
            }
        }
        return null;
    }
}
