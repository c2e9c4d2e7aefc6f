package epsim.core.internal.memory;

/** A slot of a pool. */
final class PoolSlot extends Region {
    final int index;

    /** Holds {@link SlotPool#IN_USE}, or the free list's link. */
    final int linkLocation;

    private final Block block;
    private final String poolName;

    PoolSlot(long start, long size, int index, int linkLocation, Block block, String poolName) {
        super(start, size);
        this.index = index;
        this.linkLocation = linkLocation;
        this.block = block;
        this.poolName = poolName;
    }

    @Override
    Block block() {
        return block;
    }

    @Override
    String givenName() {
        return poolName + "[" + index + "]";
    }
}
