package epsim.core.internal.memory;

import epsim.core.internal.memory.glibc.Arena;
import epsim.core.internal.memory.glibc.RawMemory;
import epsim.core.internal.schedule.Faults;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a release build suffers. Small blocks come from a model of glibc's arena. What becomes of a freed large block
 * depends on a threshold that glibc moves and on the rest of the process, so the scheduler chooses.
 */
final class GlibcAllocator implements Allocator, RawMemory {
    private static final long ARENA = 0x5555_0000_0000L;
    private static final long ARENA_END = ARENA + (1L << 32);

    private static final long LARGE = 128 * 1024;

    private static final int ZEROED = 1;
    private static final int UNMAPPED = 2;

    private final Store store;
    private final WordTable words;
    private final Blocks blocks;
    private final Faults faults;
    private final LongConsumer touch;
    private final MemoryErrors errors;
    private final Arena arena;
    private final Allocator mappings;
    private final List<Block> freedMappings = new ArrayList<>(0);
    private final int freedCount;

    /** The block that {@code free} is working on, for the report of an abort. */
    private @Nullable Block freeing;

    /** {@code mappings} places large blocks, and {@code touch} makes a checked access to an address. */
    GlibcAllocator(
            Store store,
            WordTable words,
            Blocks blocks,
            MemoryErrors errors,
            Faults faults,
            Allocator mappings,
            LongConsumer touch) {
        this.store = store;
        this.words = words;
        this.blocks = blocks;
        this.faults = faults;
        this.touch = touch;
        this.errors = errors;
        arena = new Arena(this, ARENA);
        this.mappings = mappings;
        freedCount = store.create(Mix.of(-1, 3), 0);
    }

    @Override
    public long allocate(long size, boolean zeroed, String name) {
        freeing = null;
        if (size < LARGE) {
            long address = zeroed ? arena.calloc(size) : arena.malloc(size);
            // glibc too turns to mmap when its heap cannot grow.
            return address != 0 ? address : mappings.allocate(size, zeroed, name);
        }
        for (int i = (int) store.read(freedCount) - 1; i >= 0; i--) {
            Block old = freedMappings.get(i);
            if (old.size() == size) {
                if (faults.freeChoice("allocator reuses freed memory", 2) == 0) {
                    break;
                }
                freedMappings.remove(i);
                store.add(freedCount, -1);
                if (zeroed || old.state == Block.State.UNMAPPED) {
                    zero(old.start, size);
                }
                return old.start;
            }
        }
        return mappings.allocate(size, zeroed, name);
    }

    @Override
    public void free(long address, @Nullable Block block) {
        freeing = block;
        if (block != null && block.state != Block.State.LIVE) {
            errors.noteDoubleFree(block);
        }
        if (address >= ARENA && address < ARENA_END) {
            arena.free(address);
        } else if (block == null || block.isGlobal) {
            touch.accept(address);
            throw abort("free(): invalid pointer");
        } else if (block.state != Block.State.LIVE) {
            touch.accept(address);
            throw abort("double free or corruption (!prev)");
        } else {
            freedMappings.add(block);
            store.add(freedCount, 1);
        }
    }

    @Override
    public void badAccess(BadAccess access) {
        long address = access.address();
        Block block = blocks.near(address, 4096);
        if (block != null) {
            errors.noteDamage(access, block);
        }
        if (address >= ARENA && address < ARENA_END) {
            return;
        }
        if (block == null
                || (address >= block.end && address >= ((block.end + 4095) & ~4095L))
                || address < block.start - 16) {
            throw errors.trap(access, block);
        }
        if (block.state == Block.State.FREED) {
            // Decided at the first touch, so that runs which never look need not tell the cases apart.
            int fate = faults.freeChoice("freed memory stays, is zeroed or is unmapped", 3);
            if (fate == ZEROED) {
                zero(block.start, block.size());
            }
            block.change(store, fate == UNMAPPED ? Block.State.UNMAPPED : Block.State.KEPT);
        }
        if (block.state == Block.State.UNMAPPED) {
            throw errors.trap(access, block);
        }
    }

    @Override
    public long load(long address) {
        return store.read(rawWord(address, false));
    }

    @Override
    public void store(long address, long value) {
        store.write(rawWord(address, true), value);
    }

    @Override
    public void zero(long address, long length) {
        words.forEachTouched(address, address + length, location -> store.write(location, 0));
    }

    @Override
    public RuntimeException abort(String glibcMessage) {
        return errors.abort(glibcMessage, freeing);
    }

    private int rawWord(long address, boolean write) {
        if ((address < ARENA || address >= ARENA_END) && blocks.containing(address) == null) {
            throw errors.trap(new BadAccess(address, 8, write, null), null);
        }
        store.listener().used(ARENA, write);
        return words.locate(address);
    }
}
