package epsim.core.internal.memory;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.BrokenInvariant;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Options;
import epsim.core.Pool;
import epsim.core.TrapHandler;
import epsim.core.internal.schedule.Faults;
import epsim.core.internal.schedule.RecordedDetail;
import epsim.core.internal.schedule.RunPlan;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.TraceAction;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The heap's blocks, and the check on each access. */
public final class CheckedHeap implements Heap {
    private static final long LARGEST_BLOCK = 1L << 36;

    final Blocks blocks = new Blocks();

    final MemoryErrors errors;
    private final Scheduler scheduler;
    private final Faults faults;
    private final Store store;
    private final WordTable words;
    private final RecentWords recent;
    private final Allocator allocator;
    private final AsanAllocator globals;
    private final LinkedLists lists;

    private final boolean keepsAllocationStacks;

    /** Whether accesses are traced, checked for races or switch points. If not, they take the short way. */
    private final boolean watchful;

    /** The slot that was looked up last. A struct's fields are mostly touched one after another. */
    private @Nullable PoolSlot latestSlot;

    public CheckedHeap(
            Store store, WordTable words, Scheduler scheduler, Faults faults, RunPlan plan, RecordedDetail detail) {
        this.store = store;
        this.words = words;
        recent = words.recent;
        this.scheduler = scheduler;
        this.faults = faults;
        errors = new MemoryErrors(store, scheduler.findings(), blocks);
        allocator = plan.memory() == Options.Memory.GLIBC
                ? new GlibcAllocator(
                        store, words, blocks, errors, faults, spacedFrom(AddressRanges.GLIBC_MAPPINGS), this::touch)
                : spacedFrom(AddressRanges.ASAN_BLOCKS);
        globals = spacedFrom(AddressRanges.GLOBALS);
        lists = new LinkedLists(this, store, words, scheduler);
        keepsAllocationStacks = detail == RecordedDetail.ALLOCATIONS || detail == RecordedDetail.TRACE;
        watchful = detail != RecordedDetail.NONE || plan.races() || plan.switching() == Options.Switching.ACCESSES;
    }

    private AsanAllocator spacedFrom(long base) {
        return new AsanAllocator(store, words, errors, new AddressRanges(store, scheduler::actorNumber, base));
    }

    public void onTrap(TrapHandler handler) {
        errors.trapHandler = handler;
    }

    /** The damage that best explains a failure. */
    public Optional<BrokenInvariant> firstDamage(boolean runFailed) {
        return errors.invariants.first(runFailed);
    }

    @Override
    public long malloc(long size, String name) {
        return allocate(allocator, size, false, name);
    }

    @Override
    public long calloc(long size, String name) {
        return allocate(allocator, size, true, name);
    }

    @Override
    public long tryMalloc(long size, String name, String site) {
        return faults.strikes(ALLOCATION_FAILS, site) ? 0 : malloc(size, name);
    }

    @Override
    public long tryCalloc(long size, String name, String site) {
        return faults.strikes(ALLOCATION_FAILS, site) ? 0 : calloc(size, name);
    }

    @Override
    public long global(long size, String name) {
        return allocate(globals, size, true, name);
    }

    private long allocate(Allocator from, long size, boolean zeroed, String name) {
        checkArgument(size >= 0 && size <= LARGEST_BLOCK, "%s cannot have %s bytes", name, size);
        store.unrepeatable();
        long start = from.allocate(size, zeroed, name);
        Block block = new Block(start, size, name, scheduler.newHeapLocation(), from == globals);
        store.listener().allocated(block.stateLocation);
        blocks.add(block, store);
        born(block);
        return start;
    }

    @Override
    public void free(long address) {
        if (address == 0) {
            return;
        }
        switchPoint(null);
        Block below = blocks.atOrBelow(address);
        Block block = below != null && below.start == address ? below : null;
        if (block != null) {
            store.read(block.stateLocation);
        }
        allocator.free(address, block);
        if (block != null && block.state == Block.State.LIVE) {
            store.listener().wroteAllOf(block.stateLocation, address);
            if (block.span != null) {
                block.span.forEachSlotInUse(slot -> lists.noteNodesLeftLinked(slot, block));
                block.span.forEachSlotInUse(slot -> slot.usable = false);
            }
            died(block);
            block.change(store, Block.State.FREED);
        }
    }

    void born(Region region) {
        if (keepsAllocationStacks) {
            region.allocatedAt = Optional.of(scheduler.findings().here("allocated"));
            region.freedAt = Optional.empty();
            region.betterName = null;
            store.listener().didAt(new TraceAction.Allocated(region.forTrace()), region.allocatedAt.get());
        }
    }

    void died(Region region) {
        lists.noteNodesLeftLinked(region, region);
        if (store.listener().explains()) {
            region.freedAt = Optional.of(scheduler.findings().here("freed"));
            store.listener().didAt(new TraceAction.Freed(region.forTrace()), region.freedAt.get());
        }
    }

    public List<Finding> leaks() {
        return errors.leaks();
    }

    @Override
    public long read(long base, Field field) {
        long address = base + field.offset();
        if (watchful) {
            return readWatchfully(address, field);
        }
        return Bytes.extract(store.read(check(address, field, false)), address, field.size());
    }

    @Override
    public void write(long base, Field field, long value) {
        long address = base + field.offset();
        switchPoint(field);
        int location = check(address, field, true);
        store.write(location, Bytes.merge(store.peek(location), address, field.size(), value));
        if (watchful) {
            accessed(location, address, field, true, value);
        }
    }

    private long readWatchfully(long address, Field field) {
        if (store.isQuiet()) {
            return Bytes.extract(words.peek(address), address, field.size());
        }
        switchPoint(field);
        int location = check(address, field, false);
        long value = Bytes.extract(store.read(location), address, field.size());
        accessed(location, address, field, false, value);
        return value;
    }

    private void accessed(int location, long address, Field field, boolean write, long value) {
        Region region = words.regions[location];
        int block = region != null && region.block.usable ? region.block.stateLocation : -1;
        store.listener().accessed(block, location, address, field, write, value);
    }

    void switchPoint(@Nullable Field field) {
        if (watchful) {
            scheduler.beforeAccess(field);
        }
    }

    private int check(long address, Field field, boolean write) {
        checkArgument(field.size() <= 8, "%s is no integer", field);
        return check(address, field.size(), write, field);
    }

    /** Returns the location of the first word, if the run survives the access. */
    private int check(long address, long length, boolean write, @Nullable Field field) {
        int entry = RecentWords.entryOf(address);
        Region region = recent.region(entry, address);
        if (region == null || !region.usable || (address & 7) + length > 8) {
            return checkInFull(address, length, write, field);
        }
        if (store.isObserved()) {
            dependOn(region.block);
        }
        store.count();
        return recent.location(entry);
    }

    private int checkInFull(long address, long length, boolean write, @Nullable Field field) {
        int location = words.locate(address);
        Region region = words.regions[location];
        if (region != null && region.usable && address + length <= region.end) {
            dependOn(region.block);
        } else {
            region = checkRange(address, length, write, field);
            words.regions[location] = region;
        }
        recent.put(address, location, region);
        return location;
    }

    private @Nullable Region checkRange(long address, long length, boolean write, @Nullable Field field) {
        if (latestSlot != null && latestSlot.isInUseAt(address, length)) {
            dependOn(latestSlot.block);
            return latestSlot;
        }
        Block block = blocks.containing(address);
        if (block != null) {
            dependOn(block);
        }
        if (block == null || !block.usable || address + length > block.end) {
            long firstBad = block != null && block.usable ? block.end : address;
            store.count();
            allocator.badAccess(new BadAccess(firstBad, length, write, field));
            return null;
        }
        Region region = block.regionAt(address);
        if (region instanceof PoolSlot slot) {
            latestSlot = slot;
            if (!slot.usable) {
                errors.noteFreeSlot(new BadAccess(address, length, write, field), slot);
            }
        }
        return region;
    }

    private void dependOn(Block block) {
        if (block.stateReadIn != store.period()) {
            block.stateReadIn = store.period();
            store.read(block.stateLocation);
        }
    }

    /** A use of the object at this address that reads no field of it. */
    public void touch(long address) {
        inspect(address, 1, false);
    }

    /** A use of a block's own bookkeeping at this address, whether or not a slot there is in use. */
    void touchBlock(Block block, long address) {
        dependOn(block);
        if (!block.usable) {
            touch(address);
        }
    }

    @Override
    public void readRange(long address, long length) {
        if (length > 0 && !store.isQuiet()) {
            switchPoint(null);
            inspect(address, length, false);
        }
    }

    @CanIgnoreReturnValue
    private int inspect(long address, long length, boolean write) {
        int location = check(address, length, write, null);
        Region region = words.regions[location];
        if (region != null) {
            store.listener().usedPartOf(region.block.stateLocation);
        }
        return location;
    }

    @Override
    public void fill(long address, long length, int value) {
        if (length <= 0) {
            return;
        }
        switchPoint(null);
        int first = inspect(address, length, true);
        Region region = words.regions[first];
        long end = address + length;
        long pattern = (value & 0xffL) * 0x0101_0101_0101_0101L;
        if (pattern != 0) {
            for (long word = address & ~7L; word < end; word += 8) {
                fillWord(region, words.locate(word), address, end, pattern);
            }
            return;
        }
        // Words that nobody has touched are zero already, but the step still depends on whoever writes them.
        if (region != null) {
            store.touch(region.block.stateLocation, true);
            store.listener().mayBeNoticed();
        }
        words.forEachTouched(address, end, location -> fillWord(region, location, address, end, 0));
    }

    /** The word itself may still remember a block that lay here earlier, so the caller says which region it is in. */
    private void fillWord(@Nullable Region region, int location, long start, long end, long pattern) {
        store.write(location, Bytes.fill(store.peek(location), store.id(location), start, end, pattern));
        if (watchful && region != null) {
            long from = Math.max(start, store.id(location));
            long to = Math.min(end, store.id(location) + 8);
            store.listener().filled(region.block.stateLocation, location, from, (int) (to - from));
        }
    }

    @Override
    public void rename(long address, Supplier<String> name) {
        Region region = store.listener().explains() ? regionAt(address) : null;
        if (region != null) {
            region.betterName = store.quietly(name);
            store.listener().did(new TraceAction.Renamed(region.forTrace()));
        }
    }

    @Override
    public String describe(long address) {
        Region region = regionAt(address);
        return region != null ? region.name() : address == 0 ? "NULL" : MemoryErrors.hex(address);
    }

    public @Nullable Region regionAt(long address) {
        int location = words.find(address);
        Region known = location < 0 ? null : words.regions[location];
        if (known != null && known.usable && address < known.end) {
            return known;
        }
        Block block = blocks.containing(address);
        return block == null ? null : block.regionAt(address);
    }

    @Override
    public void attach(long address, Object object) {
        words.attach(address, object);
    }

    @Override
    public <T> T attached(long address, Class<T> type) {
        Object object = words.attached(address, store.isQuiet() ? -1 : inspect(address, 1, false));
        if (!type.isInstance(object)) {
            checkState(!store.isQuiet(), "the text of a note follows a wild pointer");
            throw errors.wildPointer(address, "object of the type that the code expects");
        }
        return type.cast(object);
    }

    @Override
    public <T> Optional<T> findAttached(long address, Class<T> type) {
        return Optional.ofNullable(words.attached(address, -1))
                .filter(type::isInstance)
                .map(type::cast);
    }

    @Override
    public Lists lists() {
        return lists;
    }

    @Override
    public Pool pool(String name, long slotSize) {
        return new SlotPool(this, store, scheduler::newHeapLocation, name, slotSize);
    }
}
