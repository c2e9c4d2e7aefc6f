package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilRxEntry;

/** The receiver's side up to 2.4. A command is copied out of its slot, and segments are fetched by walking {@code sar_list}. */
@Upstream(file = "prov/shm/src/smr_progress.c")
final class RespProgress extends Receiving {
    private final RespTransmit sender;

    RespProgress(Shm shm, SmrEp ep) {
        super(shm, ep);
        sender = new RespTransmit(shm, ep, comp);
    }

    @Override
    public int transmit(Request request, Handshake.Route route) {
        return sender.transmit(request, route);
    }

    @Override
    public void progress() {
        boolean sarFirst = shm.has(ShmFix.SHM_SAR_BEFORE_COMMANDS);
        sender.progressResp();
        if (sarFirst) {
            progressSarList();
        }
        ep.lock().lock();
        progressCmd();
        ep.lock().unlock();
        if (!sarFirst) {
            progressSarList();
        }
    }

    @Override
    SmrCmd commandIn(SmrCmd slot) {
        return slot;
    }

    @Override
    @Upstream("smr_progress_cmd_msg")
    int progressCmdMsg(SmrCmd cmd) {
        return match(cmd);
    }

    /** A request with an unknown key gets no answer. */
    @Override
    @Upstream("smr_progress_cmd_rma")
    int progressCmdRma(SmrCmd cmd) {
        Iov iov = verify(cmd);
        if (iov == null) {
            return Errno.EINVAL.result();
        }
        transfer(cmd, iov, 0);
        return 0;
    }

    @Override
    @Upstream("smr_start_common")
    int startCommon(SmrCmd cmd, UtilRxEntry entry) {
        transfer(cmd, Iov.of(entry), entry.address());
        return 0;
    }

    private void transfer(SmrCmd cmd, Iov iov, long rxEntry) {
        switch (cmd.proto()) {
            case INLINE -> comp.finishRx(cmd, rxEntry, progressInline(cmd, iov));
            case INJECT -> comp.finishRx(cmd, rxEntry, progressInject(cmd, iov));
            case IOV -> comp.finishRx(cmd, rxEntry, progressIov(cmd, iov));
            case SAR -> {
                if (progressSar(cmd, iov, rxEntry)) {
                    comp.finishRx(cmd, rxEntry, 0);
                }
            }
        }
    }

    private Segment senderOf(SmrCmd cmd) {
        return ep.smrAv().map.segment(cmd.get(SmrCmd.RX_ID));
    }

    /** The answer lies in the sender's region. */
    private SmrResp respOf(SmrCmd cmd) {
        senderOf(cmd);
        return SmrResp.at(heap, cmd.get(SmrCmd.LINK));
    }

    @Upstream("smr_progress_inject")
    private int progressInject(SmrCmd cmd, Iov iov) {
        int result = copyAll(cmd, iov);
        releaseTxbuf();
        return result;
    }

    private void releaseTxbuf() {
        Segment own = ep.region();
        own.pushLocked(own.injectPool, 1);
    }

    @Upstream("smr_progress_iov")
    private int progressIov(SmrCmd cmd, Iov iov) {
        int result = cmaCopy(cmd, iov, senderOf(cmd));
        respOf(cmd).status.set(-result);
        shm.wakePeers();
        return result;
    }

    /** Says whether the first batch was the whole transfer. */
    @Upstream("smr_progress_sar")
    private boolean progressSar(SmrCmd cmd, Iov iov, long rxEntry) {
        SmrResp resp = respOf(cmd);
        if (cmd.size() == 0) {
            resp.status.set(SmrResp.SUCCESS);
            return true;
        }
        SmrPend pend = new SmrPend(heap, ep.pools.pend().alloc());
        enlist(pend, cmd, iov, rxEntry);
        resp.tryCopy(pend, cmd, cmd.op() == Op.READ_REQ);
        boolean done = pend.isDone(cmd);
        if (done) {
            delist(pend);
        }
        return done;
    }

    private void enlist(SmrPend pend, SmrCmd cmd, Iov iov, long rxEntry) {
        dlist.insertTail(pend.address(), SmrPend.ENTRY, ep.at(SmrEp.SAR_LIST));
        pend.init(iov, 0, rxEntry);
        pend.cmd().copyFrom(cmd);
    }

    private void delist(SmrPend pend) {
        dlist.remove(pend.address(), SmrPend.ENTRY);
        ep.pools.pend().free(pend.address());
    }

    @Upstream("smr_progress_sar_list")
    private void progressSarList() {
        ep.lock().lock();
        dlist.forEachSafe(ep.at(SmrEp.SAR_LIST), SmrPend.ENTRY, entry -> {
            advance(new SmrPend(heap, entry));
            return true;
        });
        ep.lock().unlock();
    }

    private void advance(SmrPend pend) {
        SmrCmd cmd = pend.cmd();
        SmrResp resp = respOf(cmd);
        CmdCtx unexpected = new CmdCtx(ep, pend.get(SmrPend.CMD_CTX));
        if (unexpected.address() == 0) {
            if (resp.tryCopy(pend, cmd, cmd.op() == Op.READ_REQ)) {
                shm.wakePeers();
            }
            if (pend.isDone(cmd)) {
                comp.finishRx(cmd, pend.get(SmrPend.RX_ENTRY), 0);
                delist(pend);
            }
        } else if (resp.status.get() == SmrResp.SAR_FULL) {
            bufferSar(unexpected, pend, resp);
            if (pend.isDone(cmd)) {
                unexpected.set(CmdCtx.PEND, 0);
                delist(pend);
            }
        }
    }

    @Upstream("smr_buffer_sar")
    private void bufferSar(CmdCtx ctx, SmrPend pend, SmrResp resp) {
        if (ctx.keepBatch(pend, pend.cmd(), shm.has(ShmFix.SHM_BUFFERING_CHECKS_MEMORY))) {
            resp.status.set(SmrResp.SAR_EMPTY);
            shm.wakePeers();
        }
    }

    @Override
    @Upstream("smr_alloc_cmd_ctx")
    int allocCmdCtx(UtilRxEntry entry, SmrCmd cmd) {
        CmdCtx ctx = CmdCtx.allocate(ep, entry, cmd);
        if (ctx == null) {
            return Errno.ENOMEM.result();
        }
        ctx.copy().copyFrom(cmd);
        if (!keepData(ctx, entry, cmd)) {
            ctx.free();
            return Errno.ENOMEM.result();
        }
        if (listsUnexpected()) {
            dlist.insertTail(ctx.address(), CmdCtx.ENTRY, ep.at(SmrEp.UNEXP_CMD_LIST));
        }
        return 0;
    }

    private boolean keepData(CmdCtx ctx, UtilRxEntry entry, SmrCmd cmd) {
        boolean checked = shm.has(ShmFix.SHM_UNEXPECTED_CHECKS_MEMORY);
        if (cmd.proto() == Proto.INJECT) {
            ctx.set(CmdCtx.PEND, 0);
            if (!ctx.addBuffer(checked)) {
                return false;
            }
            releaseTxbuf();
        } else if (cmd.proto() == Proto.SAR && cmd.size() > 0) {
            SmrPend pend = new SmrPend(heap, ep.pools.pend().alloc());
            if (checked && pend.address() == 0) {
                return false;
            }
            pend.set(SmrPend.BYTES_DONE, 0);
            enlist(pend, cmd, new Iov(0, 0, 0), entry.address());
            pend.set(SmrPend.CMD_CTX, ctx.address());
            ctx.set(CmdCtx.PEND, pend.address());
        }
        return true;
    }

    /** {@code unexp_cmd_list} came and went between two releases. */
    private boolean listsUnexpected() {
        return shm.has(ShmFix.SHM_CLOSE_FREES_ENTRIES) && !shm.has(ShmFix.SHM_SRX_FREES_UNEXPECTED);
    }

    private void release(CmdCtx ctx) {
        if (listsUnexpected()) {
            dlist.remove(ctx.address(), CmdCtx.ENTRY);
        }
        ctx.free();
    }

    @Override
    @Upstream("smr_unexp_start")
    public int start(UtilRxEntry entry) {
        CmdCtx ctx = CmdCtx.of(ep, entry);
        switch (ctx.copy().proto()) {
            case SAR, INJECT -> copySaved(ctx, entry);
            case INLINE, IOV -> startCommon(ctx.copy(), entry);
        }
        release(ctx);
        return 0;
    }

    /** It takes a receive that is too short for one whose other segments are yet to come. */
    @Upstream("smr_copy_saved")
    private void copySaved(CmdCtx ctx, UtilRxEntry entry) {
        SmrCmd cmd = ctx.copy();
        if (ctx.drainInto(Iov.of(entry), cmd.size()) == cmd.size()) {
            comp.finishRx(cmd, entry.address(), 0);
            return;
        }
        SmrPend pend = new SmrPend(heap, ctx.get(CmdCtx.PEND));
        pend.set(SmrPend.CMD_CTX, 0);
        pend.set(SmrPend.RX_ENTRY, entry.address());
        pend.aimAt(Iov.of(entry), 0);
    }

    /** The fix means to test the protocol but tests an offset, so it also writes to the sender's region for an inject. */
    @Override
    @Upstream(value = "smr_discard", file = "prov/shm/src/smr_ep.c")
    public void discard(UtilRxEntry entry) {
        CmdCtx ctx = CmdCtx.of(ep, entry);
        SmrCmd cmd = ctx.copy();
        if (shm.has(ShmFix.SHM_DISCARD_COMPLETES_SEND) && cmd.proto() != Proto.INLINE) {
            senderOf(cmd);
            if (cmd.proto() != Proto.INJECT) {
                respOf(cmd).status.set(SmrResp.SUCCESS);
                shm.wakePeers();
            }
        }
        release(ctx);
    }

    @Override
    public void freeEntries() {
        if (!shm.has(ShmFix.SHM_CLOSE_FREES_ENTRIES)) {
            return;
        }
        OfiLock lock = shm.has(ShmFix.SHM_CLOSE_LOCKS_ENTRIES) ? ep.lock() : OfiLock.NONE;
        lock.lock();
        freeSarList(pend -> listsUnexpected() || pend.get(SmrPend.CMD_CTX) == 0);
        freeUnexpCmdList();
        lock.unlock();
    }
}
