package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import org.jspecify.annotations.Nullable;

/** The receiver's side from 2.5. It works on the sender's own command, and hands that back after each step. */
@Upstream(file = "prov/shm/src/smr_progress.c")
final class ReturnProgress extends Receiving {
    private final ReturnTransmit sender;
    private final ReturnUnexpected unexpected;

    ReturnProgress(Shm shm, SmrEp ep) {
        super(shm, ep);
        sender = new ReturnTransmit(shm, ep, comp);
        unexpected = new ReturnUnexpected(shm, ep, this);
    }

    @Override
    public int transmit(Request request, Handshake.Route route) {
        return sender.transmit(request, route);
    }

    @Override
    public void progress() {
        ep.lock().lock();
        sender.progressReturn();
        sender.progressOverflow();
        progressCmd();
        ep.lock().unlock();
    }

    @Override
    SmrCmd commandIn(SmrCmd slot) {
        long lent = slot.get(SmrCmd.LINK);
        return lent == 0 ? slot : SmrCmd.follow(heap, lent);
    }

    /** Upstream looks the sender up by its id. Our fix goes by the mapping that the command lies in. */
    Segment senderOf(SmrCmd cmd) {
        long mapping = shm.has(ShmFix.SHM_REGIONS_OUTLIVE_REMOVAL) ? cmd.get(SmrCmd.MAPPING) : 0;
        return mapping != 0 ? SmrRegion.at(heap, mapping) : ep.smrAv().map.segment(cmd.get(SmrCmd.RX_ID));
    }

    @Upstream(value = "smr_return_cmd", file = "prov/shm/src/smr.h")
    void returnCmd(SmrCmd cmd) {
        senderOf(cmd).returnQueue.add(cmd.address());
        shm.wakePeers();
    }

    void returnIfLent(SmrCmd cmd) {
        if (cmd.has(SmrCmd.RETURN_CMD)) {
            returnCmd(cmd);
        }
    }

    @Override
    @Upstream("smr_progress_cmd_msg")
    int progressCmdMsg(SmrCmd cmd) {
        return cmd.get(SmrCmd.RX_CTX) != 0 ? progressPendingSar(cmd) : match(cmd);
    }

    /** A request with an unknown key goes back as if it had succeeded. */
    @Override
    @Upstream("smr_progress_cmd_rma")
    int progressCmdRma(SmrCmd cmd) {
        if (cmd.get(SmrCmd.RX_CTX) != 0) {
            return progressPendingSar(cmd);
        }
        Iov iov = verify(cmd);
        if (iov == null) {
            returnIfLent(cmd);
            return Errno.EINVAL.result();
        }
        transfer(cmd, iov, 0);
        return 0;
    }

    @Override
    @Upstream("smr_start_common")
    int startCommon(SmrCmd cmd, UtilRxEntry entry) {
        entry.set(UtilRxEntry.PEER_CONTEXT, 0);
        transfer(cmd, Iov.of(entry), entry.address());
        return 0;
    }

    private void transfer(SmrCmd cmd, Iov iov, long rxEntry) {
        int result = switch (cmd.proto()) {
            case INLINE -> progressInline(cmd, iov);
            case INJECT -> progressInject(cmd, iov);
            case IOV -> progressIov(cmd, iov);
            case SAR -> progressSar(cmd, iov, rxEntry);
        };
        if (result != 0) {
            cmd.fail();
        }
        if (cmd.get(SmrCmd.RX_CTX) == 0) {
            comp.finishRx(cmd, rxEntry, result);
        }
        returnIfLent(cmd);
    }

    @Upstream("smr_progress_inject")
    private int progressInject(SmrCmd cmd, Iov iov) {
        int result = copyAll(cmd, iov);
        leaveInjectBuffer(cmd);
        return result;
    }

    /** The buffer is the sender's in 2.5 and for a read, and otherwise goes back to this endpoint's pool. */
    void leaveInjectBuffer(SmrCmd cmd) {
        if (shm.has(ShmFix.SHM_LOCKED_INJECT_POOL) && cmd.op() != Op.READ_REQ) {
            returnInjectBuf();
        } else {
            senderOf(cmd);
        }
    }

    @Upstream(value = "smr_return_inject_buf", file = "prov/shm/src/smr_util.h")
    private void returnInjectBuf() {
        Segment own = ep.region();
        own.pushLocked(own.injectPool, 1);
    }

    @Upstream("smr_progress_iov")
    int progressIov(SmrCmd cmd, Iov iov) {
        return cmaCopy(cmd, iov, senderOf(cmd));
    }

    /** The entry of a transfer that goes on, or null if memory is short and the caller has asked to be told. */
    @Nullable
    SmrPend initRxPend(SmrCmd cmd, Iov iov, long rxEntry, boolean checked) {
        SmrPend pend = new SmrPend(heap, ep.pools.pend().alloc());
        if (checked && pend.address() == 0) {
            return null;
        }
        cmd.set(SmrCmd.RX_CTX, pend.address());
        pend.init(iov, 0, rxEntry);
        if (shm.has(ShmFix.SHM_CLOSE_FREES_MATCHED_RECEIVES)) {
            dlist.insertTail(pend.address(), SmrPend.ENTRY, ep.at(SmrEp.SAR_LIST));
        }
        return pend;
    }

    /** Upstream walks {@code sar_list} at close, but only our fix puts anything on it. */
    void delist(SmrPend pend) {
        if (shm.has(ShmFix.SHM_CLOSE_FREES_MATCHED_RECEIVES)) {
            dlist.remove(pend.address(), SmrPend.ENTRY);
        }
    }

    private void release(SmrPend pend) {
        delist(pend);
        ep.pools.pend().free(pend.address());
    }

    @Upstream("smr_progress_sar")
    private int progressSar(SmrCmd cmd, Iov iov, long rxEntry) {
        if (isTooShort(iov, cmd)) {
            return Errno.ETRUNC.result();
        }
        SmrPend pend = initRxPend(cmd, iov, rxEntry, shm.has(ShmFix.SHM_CHECKS_PENDING_ENTRY));
        if (pend == null) {
            return Errno.ENOMEM.result();
        }
        pend.set(SmrPend.SAR_COPY_FN, ep.address());
        tryCopyRxSar(pend, cmd);
        if (pend.isDone(cmd)) {
            cmd.set(SmrCmd.RX_CTX, 0);
            release(pend);
        }
        return 0;
    }

    /** Upstream never asks. */
    boolean isTooShort(Iov iov, SmrCmd cmd) {
        return shm.has(ShmFix.SHM_REPORTS_TRUNCATION) && iov.length() < cmd.size();
    }

    @Upstream("smr_try_copy_rx_sar")
    private void tryCopyRxSar(SmrPend pend, SmrCmd cmd) {
        heap.attached(pend.get(SmrPend.SAR_COPY_FN), SmrEp.class);
        senderOf(cmd);
        pend.copyBatch(cmd, cmd.op() == Op.READ_REQ);
    }

    @Upstream("smr_progress_pending_sar")
    private int progressPendingSar(SmrCmd cmd) {
        SmrPend pend = new SmrPend(heap, cmd.get(SmrCmd.RX_CTX));
        long rxEntry = pend.get(SmrPend.RX_ENTRY);
        if (rxEntry == 0 && !cmd.op().isRma()) {
            // Our fixes have let go of the message, and its sender may stop.
            cmd.fail();
            release(pend);
        } else if (rxEntry != 0 && heap.read(rxEntry, UtilRxEntry.PEER_CONTEXT) != 0) {
            return unexpected.nextBatch(pend, cmd);
        } else {
            tryCopyRxSar(pend, cmd);
            if (pend.isDone(cmd) || cmd.has(SmrCmd.OP_ERROR)) {
                comp.finishRx(cmd, rxEntry, cmd.has(SmrCmd.OP_ERROR) ? Errno.EIO.result() : 0);
                release(pend);
            }
        }
        returnCmd(cmd);
        return 0;
    }

    @Override
    int allocCmdCtx(UtilRxEntry entry, SmrCmd cmd) {
        return unexpected.allocCmdCtx(entry, cmd);
    }

    @Override
    public int start(UtilRxEntry entry) {
        return unexpected.start(entry);
    }

    @Override
    public void discard(UtilRxEntry entry) {
        unexpected.discard(entry);
    }

    @Override
    public void freeEntries() {
        ep.lock().lock();
        freeSarList(pend -> heap.read(pend.get(SmrPend.RX_ENTRY), UtilRxEntry.PEER_CONTEXT) == 0);
        if (shm.has(ShmFix.SHM_CLOSE_DROPS_UNEXPECTED)) {
            freeUnexpCmdList();
        }
        ep.lock().unlock();
    }
}
