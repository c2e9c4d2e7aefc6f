package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilRxEntry;

/** From 2.5: a message that came before its receive. The receiver either holds on to the command, or copies it and its data. */
@Upstream(file = "prov/shm/src/smr_progress.c")
record ReturnUnexpected(Shm shm, SmrEp ep, ReturnProgress receiver) {
    private static final int NO_MEMORY = Errno.ENOMEM.result();

    @Upstream("smr_alloc_cmd_ctx")
    int allocCmdCtx(UtilRxEntry entry, SmrCmd cmd) {
        CmdCtx ctx = CmdCtx.allocate(ep, entry, cmd);
        if (ctx == null) {
            return NO_MEMORY;
        }
        ctx.set(CmdCtx.CMD, cmd.address());
        int result = switch (cmd.proto()) {
            case INLINE -> {
                keepCopy(ctx, cmd);
                yield 0;
            }
            case INJECT -> unexpInject(ctx, cmd);
            case IOV -> unexpIov(ctx, cmd);
            case SAR -> unexpSar(ctx, cmd);
        };
        if (result != 0) {
            ctx.free();
        } else if (isListed()) {
            receiver.dlist.insertTail(ctx.address(), CmdCtx.ENTRY, ep.at(SmrEp.UNEXP_CMD_LIST));
        }
        return result;
    }

    /** 2.5 links each context too, but never unlinks one or reads the list. */
    private boolean isListed() {
        return shm.has(ShmFix.SHM_CLOSE_DROPS_UNEXPECTED);
    }

    private void delist(CmdCtx ctx) {
        if (isListed()) {
            receiver.dlist.remove(ctx.address(), CmdCtx.ENTRY);
        }
    }

    private void keepCopy(CmdCtx ctx, SmrCmd cmd) {
        ctx.copy().copyFrom(cmd);
        ctx.set(CmdCtx.CMD, ctx.copy().address());
        if (shm.has(ShmFix.SHM_DISCARD_DROPS_SEGMENTS) || shm.has(ShmFix.SHM_REPORTS_TRUNCATION)) {
            ctx.set(CmdCtx.PEND, 0);
        }
    }

    @Upstream("smr_unexp_inject")
    private int unexpInject(CmdCtx ctx, SmrCmd cmd) {
        boolean pooled = shm.has(ShmFix.SHM_LOCKED_INJECT_POOL);
        if (!pooled && !cmd.has(SmrCmd.BUFFER_RECV)) {
            return 0;
        }
        cmd.setBits(SmrCmd.FLAGS, SmrCmd.BUFFER_RECV);
        keepCopy(ctx, cmd);
        if (ctx.addBuffer(true)) {
            receiver.leaveInjectBuffer(cmd);
            receiver.returnIfLent(cmd);
            return 0;
        }
        cmd.fail();
        if (pooled && !shm.has(ShmFix.SHM_FREES_CONTEXT_ONCE)) {
            ctx.free();
        } else {
            receiver.returnIfLent(cmd);
        }
        return NO_MEMORY;
    }

    @Upstream("smr_unexp_iov")
    private int unexpIov(CmdCtx ctx, SmrCmd cmd) {
        if (!cmd.has(SmrCmd.BUFFER_RECV)) {
            return 0;
        }
        keepCopy(ctx, cmd);
        int result = 0;
        for (long left = cmd.size(); left > 0 && result == 0; left -= SmrCmd.SAR_SIZE) {
            result = ctx.addBuffer(true) ? receiver.progressIov(cmd, new Iov(0, cmd.size(), 0)) : NO_MEMORY;
        }
        if (result != 0) {
            cmd.fail();
        }
        receiver.returnCmd(cmd);
        return result;
    }

    /** It reports success even when it has freed the context. */
    @Upstream("smr_unexp_sar")
    private int unexpSar(CmdCtx ctx, SmrCmd cmd) {
        cmd.setBits(SmrCmd.FLAGS, SmrCmd.BUFFER_RECV);
        keepCopy(ctx, cmd);
        SmrPend pend = receiver.initRxPend(cmd, new Iov(0, 0, 0), ctx.get(CmdCtx.RX_ENTRY), true);
        int result = 0;
        if (pend != null) {
            ctx.set(CmdCtx.PEND, pend.address());
            if (!bufferSar(pend, ctx)) {
                cmd.fail();
            }
        } else {
            cmd.fail();
            if (shm.has(ShmFix.SHM_FREES_CONTEXT_ONCE)) {
                result = NO_MEMORY;
            } else {
                ctx.free();
            }
        }
        receiver.returnCmd(cmd);
        return result;
    }

    /** Says whether memory lasted. The entry of a message that is complete is never freed. */
    @Upstream("smr_buffer_sar")
    private boolean bufferSar(SmrPend pend, CmdCtx ctx) {
        SmrCmd cmd = SmrCmd.follow(shm.heap, ctx.get(CmdCtx.CMD));
        if (!shm.has(ShmFix.SHM_REGIONS_OUTLIVE_REMOVAL)) {
            receiver.senderOf(cmd);
        }
        boolean kept = ctx.keepBatch(pend, cmd, true);
        if (kept && pend.isDone(cmd)) {
            receiver.delist(pend);
        }
        return kept;
    }

    /** The branch of {@code smr_progress_pending_sar} for a message that still has no receive. */
    int nextBatch(SmrPend pend, SmrCmd cmd) {
        boolean kept = bufferSar(pend, CmdCtx.of(ep, new UtilRxEntry(shm.heap, pend.get(SmrPend.RX_ENTRY))));
        if (!kept || (shm.has(ShmFix.SHM_ERROR_FLAG) && !shm.has(ShmFix.SHM_ERROR_FLAG_ONLY_ON_ERROR))) {
            cmd.fail();
        }
        receiver.returnCmd(cmd);
        return kept ? 0 : NO_MEMORY;
    }

    @Upstream("smr_unexp_start")
    int start(UtilRxEntry entry) {
        CmdCtx ctx = CmdCtx.of(ep, entry);
        delist(ctx);
        SmrCmd cmd = SmrCmd.follow(shm.heap, ctx.get(CmdCtx.CMD));
        if (cmd.has(SmrCmd.BUFFER_RECV)) {
            copySaved(ctx, cmd, entry);
        } else {
            receiver.startCommon(cmd, entry);
        }
        ctx.free();
        return 0;
    }

    /** It takes a receive that is too short for one whose other segments are yet to come. */
    @Upstream("smr_copy_saved")
    private void copySaved(CmdCtx ctx, SmrCmd cmd, UtilRxEntry entry) {
        Iov iov = Iov.of(entry);
        // Upstream's caller clears it afterwards, when the entry may be back in its pool.
        entry.set(UtilRxEntry.PEER_CONTEXT, 0);
        if (ctx.drainInto(iov, cmd.size()) == cmd.size()) {
            receiver.comp.finishRx(cmd, entry.address(), 0);
        } else if (receiver.isTooShort(iov, cmd)) {
            letGoOfSegments(ctx);
            receiver.comp.finishRx(cmd, entry.address(), Errno.ETRUNC.result());
        } else {
            SmrPend pend = new SmrPend(shm.heap, ctx.get(CmdCtx.PEND));
            pend.aimAt(iov, 0);
            pend.set(SmrPend.SAR_COPY_FN, ep.address());
        }
    }

    /** Our own fixes: what is yet to come of the message no longer belongs to its receive entry. */
    private void letGoOfSegments(CmdCtx ctx) {
        if (ctx.copy().proto() == Proto.SAR && ctx.get(CmdCtx.PEND) != 0) {
            shm.heap.write(ctx.get(CmdCtx.PEND), SmrPend.RX_ENTRY, 0);
        }
    }

    @Upstream(value = "smr_discard", file = "prov/shm/src/smr_ep.c")
    void discard(UtilRxEntry entry) {
        CmdCtx ctx = CmdCtx.of(ep, entry);
        delist(ctx);
        ctx.dropBuffers();
        SmrCmd cmd = SmrCmd.follow(shm.heap, ctx.get(CmdCtx.CMD));
        boolean isCopy = cmd.equals(ctx.copy());
        if (isCopy && shm.has(ShmFix.SHM_DISCARD_DROPS_SEGMENTS)) {
            letGoOfSegments(ctx);
        }
        if (!shm.has(ShmFix.SHM_LOCKED_INJECT_POOL)) {
            if (cmd.proto() == Proto.INJECT || cmd.proto() == Proto.IOV) {
                receiver.returnCmd(cmd);
            }
        } else if (!isCopy || !shm.has(ShmFix.SHM_DISCARD_KEEPS_COPY)) {
            receiver.returnIfLent(cmd);
        }
        ctx.free();
    }
}
