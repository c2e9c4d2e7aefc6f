package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilRxEntry;

/** An endpoint's completions. An error goes to the CQ alone, and never to a counter. */
@Upstream(file = "prov/shm/src/smr_comp.c")
record SmrComp(Shm shm, SmrEp ep) {
    /** An inject has no context, and no entry. */
    @Upstream("smr_complete_tx")
    void completeTx(long context, Op op) {
        ep.cntrInc(op.sent);
        if (context != 0) {
            ep.boundCq(true, SmrCq.class).peerWrite(context, 0, false);
        }
    }

    @Upstream("smr_write_err_comp")
    void writeErrComp(boolean transmit, long context, long error, boolean more) {
        ep.boundCq(transmit, SmrCq.class).writeError(context, 0, Errno.of(error), more);
    }

    @Upstream("smr_complete_rx")
    private void completeRx(SmrCmd cmd, long context, boolean more) {
        Op op = cmd.op();
        ep.cntrInc(op.received);
        if (!op.isRma() || cmd.has(SmrCmd.REMOTE_CQ_DATA)) {
            ep.boundCq(false, SmrCq.class).peerWrite(context, cmd.size(), more);
        }
    }

    /** Reports the end of a message and frees its receive entry, or the end of a peer's RMA, whose entry is NULL. */
    void finishRx(SmrCmd cmd, long rxEntry, long error) {
        UtilRxEntry entry = new UtilRxEntry(shm.heap, rxEntry);
        long context = rxEntry == 0 ? 0 : entry.get(UtilRxEntry.CONTEXT);
        boolean more = rxEntry != 0 && entry.get(UtilRxEntry.OWNER_CONTEXT) != 0;
        if (error != 0) {
            writeErrComp(false, context, error, more);
        } else {
            completeRx(cmd, context, more);
        }
        if (rxEntry != 0) {
            ep.srx().freeEntry(entry);
        }
    }
}
