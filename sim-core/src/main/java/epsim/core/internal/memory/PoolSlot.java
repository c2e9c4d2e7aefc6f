package epsim.core.internal.memory;

/** A slot of a pool. */
final class PoolSlot extends Region {
    final int index;

    /** Holds {@link SlotPool#IN_USE}, or the free list's link. */
    final int linkLocation;

    private final String poolName;

    PoolSlot(long start, long size, int index, int linkLocation, Block block, String poolName) {
        super(start, size, block);
        this.index = index;
        this.linkLocation = linkLocation;
        this.poolName = poolName;
    }

    boolean isInUseAt(long address, long length) {
        return address >= start && address < end && length <= end - address && usable && block.usable;
    }

    @Override
    String givenName() {
        return poolName + "[" + index + "]";
    }
}
