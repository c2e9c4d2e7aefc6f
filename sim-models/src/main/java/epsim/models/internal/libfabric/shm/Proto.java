package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.fabric.TransmitFlag;

/** How a transfer's bytes travel. */
@Upstream(file = "prov/shm/src/smr_ep.c")
enum Proto {
    /** In the command. */
    INLINE,
    /** In one buffer of a region. */
    INJECT,
    /** The receiver copies between the two processes, with cross-memory attach. */
    IOV,
    /** In batches of buffers that go to and fro: segmentation and reassembly. */
    SAR;

    /** {@code SMR_INJECT_SIZE}. */
    static final long INJECT_SIZE = 4096;

    private static final long INLINE_SIZE_UP_TO_2_4 = 192;
    private static final long INLINE_SIZE = 200;

    @Upstream("smr_select_proto")
    static Proto select(Shm shm, boolean cma, Request request) {
        long size = request.size();
        boolean delivery = request.has(TransmitFlag.DELIVERY_COMPLETE);
        if (request.op() == Op.READ_REQ && (!shm.lendsCommands || shm.has(ShmFix.SHM_READS_SKIP_INJECT))) {
            return cma ? IOV : SAR;
        }
        if (size > INJECT_SIZE) {
            return cma ? IOV : SAR;
        }
        if (!shm.lendsCommands) {
            return delivery ? SAR : size <= INLINE_SIZE_UP_TO_2_4 ? INLINE : INJECT;
        }
        return delivery || request.op() == Op.READ_REQ || size > INLINE_SIZE ? INJECT : INLINE;
    }

    /** From 2.5: whether the command is the sender's own, which the receiver must hand back. */
    boolean isLent(Shm shm, Request request) {
        return switch (this) {
            case INLINE -> false;
            case INJECT ->
                !shm.has(ShmFix.SHM_LOCKED_INJECT_POOL)
                        || request.op() == Op.READ_REQ
                        || request.has(TransmitFlag.DELIVERY_COMPLETE);
            case IOV, SAR -> true;
        };
    }
}
