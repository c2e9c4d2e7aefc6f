package epsim.core.internal.memory;

import epsim.core.internal.state.Store;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks of a run, live and freed, in order of address. */
final class Blocks {
    private Block[] blocks = new Block[8];
    private long[] starts = new long[blocks.length];
    private int count;

    /** The block that was found or added last. A struct's fields are mostly touched one after another. */
    private @Nullable Block latest;

    List<Block> all() {
        return Arrays.asList(blocks).subList(0, count);
    }

    /** Adds a block in place of those whose memory it takes. */
    void add(Block block, Store store) {
        int from = firstAbove(block.start - 1);
        if (from > 0 && blocks[from - 1].end > block.start) {
            from--;
        }
        int to = from;
        while (to < count && blocks[to].start < Math.max(block.end, block.start + 1)) {
            blocks[to++].change(store, Block.State.REUSED);
        }
        if (count == blocks.length) {
            blocks = Arrays.copyOf(blocks, count * 2);
            starts = Arrays.copyOf(starts, count * 2);
        }
        System.arraycopy(blocks, to, blocks, from + 1, count - to);
        System.arraycopy(starts, to, starts, from + 1, count - to);
        blocks[from] = block;
        starts[from] = block.start;
        latest = block;
        count += from + 1 - to;
    }

    @Nullable
    Block containing(long address) {
        if (latest != null && address >= latest.start && address < latest.end) {
            return latest;
        }
        Block block = atOrBelow(address);
        if (block == null || address >= block.end) {
            return null;
        }
        latest = block;
        return block;
    }

    @Nullable
    Block atOrBelow(long address) {
        int above = firstAbove(address);
        return above == 0 ? null : blocks[above - 1];
    }

    /** The block that contains the address, or else the nearest one within {@code reach} bytes. */
    @Nullable
    Block near(long address, long reach) {
        int index = firstAbove(address);
        Block below = index > 0 && address - blocks[index - 1].end < reach ? blocks[index - 1] : null;
        Block above = index < count && blocks[index].start - address < reach ? blocks[index] : null;
        if (below == null || above == null) {
            return below == null ? above : below;
        }
        return address - below.end <= above.start - address ? below : above;
    }

    /** A binary search whose only branch is its loop, since the processor cannot guess which half is next. */
    private int firstAbove(long address) {
        int low = 0;
        int left = count;
        for (; left > 1; left -= left / 2) {
            low += starts[low + left / 2] <= address ? left / 2 : 0;
        }
        return left == 1 && starts[low] <= address ? low + 1 : low;
    }
}
