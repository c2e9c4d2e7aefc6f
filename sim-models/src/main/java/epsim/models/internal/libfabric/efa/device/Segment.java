package epsim.models.internal.libfabric.efa.device;

/**
 * {@code ibv_sge}: local memory that the device itself reads or writes when a request's turn comes.
 *
 * @param address NULL for bytes that the provider has copied or read when it posted them
 * @param key the local key, from {@link MemoryKeys}
 */
public record Segment(long address, long length, long key) {
    /** Stands for a packet of the provider's own, or for inline data. Neither can be gone before its QP is. */
    public static final Segment NONE = new Segment(0, 0, MemoryKeys.NONE);
}
