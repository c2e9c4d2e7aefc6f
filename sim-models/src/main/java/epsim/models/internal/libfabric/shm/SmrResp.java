package epsim.models.internal.libfabric.shm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;

/** {@code smr_resp}, up to 2.4: a word in the sender's region through which both ends of a transfer take turns. */
@Upstream(file = "prov/shm/src/smr_ep.c")
final class SmrResp {
    static final long SUCCESS = 0;
    static final long BUSY = Errno.EBUSY.number();
    static final long SAR_EMPTY = 1025;
    static final long SAR_FULL = 1026;

    final Cell status;

    /** {@code msg_id}: the sender's pending entry. */
    final SmrPend pending;

    /** Makes the entry for {@code cmd}, and points that to it. */
    SmrResp(Sim sim, SmrCmd cmd, Request request) {
        status = sim.cell(cmd.proto() == Proto.SAR ? SAR_EMPTY : BUSY);
        pending = SmrPend.outsidePools(sim.heap(), "smr_tx_entry");
        sim.heap().attach(pending.address(), this);
        cmd.set(SmrCmd.LINK, pending.address());
        pending.init(request.iov(), request.context(), 0);
        pending.cmd().copyFrom(cmd);
    }

    static SmrResp at(Heap heap, long address) {
        return heap.attached(address, SmrResp.class);
    }

    /** {@code smr_try_progress_to_sar} and {@code _from_sar}. Says whether it was this end's turn. */
    @CanIgnoreReturnValue
    boolean tryCopy(SmrPend end, SmrCmd cmd, boolean toBuffers) {
        if (!canCopy(end, cmd, toBuffers)) {
            return false;
        }
        if (toBuffers) {
            copyToSar(end, cmd);
        } else {
            copyFromSar(end, cmd);
        }
        return true;
    }

    boolean canCopy(SmrPend end, SmrCmd cmd, boolean toBuffers) {
        return !end.isDone(cmd) && status.get() == (toBuffers ? SAR_EMPTY : SAR_FULL);
    }

    @Upstream("smr_copy_to_sar")
    private void copyToSar(SmrPend end, SmrCmd cmd) {
        end.copyBatch(cmd, true);
        status.set(SAR_FULL);
    }

    @Upstream("smr_copy_from_sar")
    private void copyFromSar(SmrPend end, SmrCmd cmd) {
        end.copyBatch(cmd, false);
        status.set(SAR_EMPTY);
    }

    /** The sender's step of a segmented transfer. Says whether it moved anything. */
    boolean senderCopies() {
        SmrCmd cmd = pending.cmd();
        return tryCopy(pending, cmd, cmd.op() != Op.READ_REQ);
    }

    /** Whether the sender may complete the transfer. */
    boolean isOver() {
        SmrCmd cmd = pending.cmd();
        long now = status.get();
        return cmd.proto() == Proto.SAR ? pending.isDone(cmd) && (now == SAR_EMPTY || now == SUCCESS) : now != BUSY;
    }
}
