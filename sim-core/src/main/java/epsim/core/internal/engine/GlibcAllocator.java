package epsim.core.internal.engine;

import epsim.core.internal.glibc.Arena;
import epsim.core.internal.glibc.RawMemory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a release build suffers. Small blocks come from a model of glibc's arena. What becomes of a freed large block
 * depends on a threshold that glibc moves and on the rest of the process, so the scheduler chooses.
 */
final class GlibcAllocator implements Allocator, RawMemory {
    private static final long ARENA = 0x5555_0000_0000L;
    private static final long ARENA_END = ARENA + (1L << 32);
    private static final long MAPPINGS = 0x7e00_0000_0000L;
    private static final long LARGE = 128 * 1024;

    private static final int ZEROED = 1;
    private static final int UNMAPPED = 2;

    private final Run run;
    private final CheckedHeap heap;
    private final MemoryErrors errors;
    private final Arena arena;
    private final AsanAllocator mappings;
    private final List<Block> freedMappings = new ArrayList<>(0);
    private final int freedCount;

    /** The block that {@code free} is working on, for the report of an abort. */
    private @Nullable Block freeing;

    GlibcAllocator(Run run, CheckedHeap heap, MemoryErrors errors) {
        this.run = run;
        this.heap = heap;
        this.errors = errors;
        arena = new Arena(this, ARENA);
        mappings = new AsanAllocator(run, errors, MAPPINGS);
        freedCount = run.store.create(Mix.of(-1, 3), 0);
    }

    @Override
    public long allocate(long size, boolean zeroed, String name) {
        freeing = null;
        if (size < LARGE) {
            return zeroed ? arena.calloc(size) : arena.malloc(size);
        }
        for (int i = (int) run.store.read(freedCount) - 1; i >= 0; i--) {
            Block old = freedMappings.get(i);
            if (old.size() == size) {
                if (run.faults.freeChoice("allocator reuses freed memory", 2) == 0) {
                    break;
                }
                freedMappings.remove(i);
                run.store.add(freedCount, -1);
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
            heap.touch(address);
            throw abort("free(): invalid pointer");
        } else if (block.state != Block.State.LIVE) {
            heap.touch(address);
            throw abort("double free or corruption (!prev)");
        } else {
            freedMappings.add(block);
            run.store.add(freedCount, 1);
        }
    }

    @Override
    public void badAccess(BadAccess access) {
        long address = access.address();
        Block block = heap.blocks.near(address, 4096);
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
            int fate = run.faults.freeChoice("freed memory stays, is zeroed or is unmapped", 3);
            if (fate == ZEROED) {
                zero(block.start, block.size());
            }
            block.change(run.store, fate == UNMAPPED ? Block.State.UNMAPPED : Block.State.KEPT);
        }
        if (block.state == Block.State.UNMAPPED) {
            throw errors.trap(access, block);
        }
    }

    @Override
    public long load(long address) {
        return run.store.read(rawWord(address, false));
    }

    @Override
    public void store(long address, long value) {
        run.store.write(rawWord(address, true), value);
    }

    @Override
    public void zero(long address, long length) {
        run.workspace.words.forEachTouched(address, address + length, location -> run.store.write(location, 0));
    }

    @Override
    public RuntimeException abort(String glibcMessage) {
        return errors.abort(glibcMessage, freeing);
    }

    private int rawWord(long address, boolean write) {
        if ((address < ARENA || address >= ARENA_END) && heap.blocks.containing(address) == null) {
            throw errors.trap(new BadAccess(address, 8, write, null), null);
        }
        return run.workspace.words.locate(address);
    }
}
