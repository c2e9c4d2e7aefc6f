package epsim.models.internal.libfabric.shm;

import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.UtilFix;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the two architectures do alike with a command that has arrived. */
@Upstream(file = "prov/shm/src/smr_progress.c")
abstract class Receiving implements Transport {
    final Shm shm;
    final Heap heap;
    final Dlist dlist;
    final SmrEp ep;
    final SmrComp comp;

    Receiving(Shm shm, SmrEp ep) {
        this.shm = shm;
        this.ep = ep;
        heap = shm.heap;
        dlist = new Dlist(heap);
        comp = new SmrComp(shm, ep);
    }

    /** The command that a slot holds or points to. */
    abstract SmrCmd commandIn(SmrCmd slot);

    /** Each of these returns 0, or a negative error that ends this round of progress. */
    abstract int progressCmdMsg(SmrCmd cmd);

    abstract int progressCmdRma(SmrCmd cmd);

    abstract int startCommon(SmrCmd cmd, UtilRxEntry entry);

    abstract int allocCmdCtx(UtilRxEntry entry, SmrCmd cmd);

    /** The caller holds the endpoint's lock. */
    @Upstream("smr_progress_cmd")
    final void progressCmd() {
        CmdQueue queue = ep.region().cmdQueue;
        int result = 0;
        SmrCmd slot;
        while (result == 0 && (slot = queue.head()) != null) {
            SmrCmd cmd = commandIn(slot);
            switch (cmd.op()) {
                case MSG, TAGGED -> result = progressCmdMsg(cmd);
                case WRITE, READ_REQ -> result = progressCmdRma(cmd);
                case CONNREQ -> ep.handshake.progressConnreq(cmd);
            }
            queue.release();
            shm.wakePeers();
        }
    }

    /** The body of {@code smr_progress_cmd_msg}: starts the receive that a new message matches, or keeps the message. */
    final int match(SmrCmd cmd) {
        long source = ep.smrAv().map.address(cmd.get(SmrCmd.RX_ID));
        UtilSrx srx = ep.srx();
        UtilRxEntry entry = srx.getMsg(source, cmd.tag(), cmd.size());
        if (entry == null) {
            return Errno.ENOMEM.result();
        }
        if (!entry.isUnexpected()) {
            return startCommon(cmd, entry);
        }
        int result = allocCmdCtx(entry, cmd);
        if (result == 0) {
            srx.queueMsg(entry);
        } else if (shm.hasOrInherits(ShmFix.SHM_FAILED_MESSAGE_FREES_ENTRY)) {
            freeUnexpected(entry, source);
        }
        return result;
    }

    /**
     * {@code free_entry} for an unexpected message, which may be on no queue. Upstream searches the queue of a known source,
     * but unlinks blindly from that of the unknown ones. Util's model has only the second, so the entry is first put on it.
     */
    final void freeUnexpected(UtilRxEntry entry, long source) {
        UtilSrx srx = ep.srx();
        boolean searches = source != Transfer.ANY_ADDRESS || shm.has(ShmFix.SHM_FREES_UNQUEUED_ENTRY);
        if (searches && shm.util.has(UtilFix.UNLINK_UNEXPECTED_ENTRY) && !isQueued(srx, entry)) {
            srx.queueMsg(entry);
        }
        srx.freeEntry(entry);
    }

    private static boolean isQueued(UtilSrx srx, UtilRxEntry entry) {
        List<UtilRxEntry> queued = new ArrayList<>();
        srx.discardIf(each -> !queued.add(each));
        return queued.contains(entry);
    }

    /** Frees each message on {@code unexp_cmd_list}, without telling its sender. */
    final void freeUnexpCmdList() {
        while (!dlist.isEmpty(ep.at(SmrEp.UNEXP_CMD_LIST))) {
            CmdCtx ctx = new CmdCtx(ep, dlist.popFront(ep.at(SmrEp.UNEXP_CMD_LIST), CmdCtx.ENTRY));
            freeUnexpected(new UtilRxEntry(heap, ctx.get(CmdCtx.RX_ENTRY)), ctx.get(CmdCtx.ADDR));
            ctx.free();
        }
    }

    /** Frees each entry of {@code sar_list}, and the receive entries of those that {@code owns} picks. */
    final void freeSarList(Predicate<SmrPend> owns) {
        while (!dlist.isEmpty(ep.at(SmrEp.SAR_LIST))) {
            SmrPend pend = new SmrPend(heap, dlist.popFront(ep.at(SmrEp.SAR_LIST), SmrPend.ENTRY));
            if (pend.get(SmrPend.RX_ENTRY) != 0 && owns.test(pend)) {
                ep.srx().freeEntry(new UtilRxEntry(heap, pend.get(SmrPend.RX_ENTRY)));
            }
            ep.pools.pend().free(pend.address());
        }
    }

    /** The memory that a peer's RMA names, or null if its key is no longer registered. */
    final @Nullable Iov verify(SmrCmd cmd) {
        long target = cmd.get(SmrCmd.RMA_IOV);
        return ep.domain.mrVerify(heap.attached(target, RemoteAccess.class).key()) == 0
                ? new Iov(0, cmd.size(), target)
                : null;
    }

    /** Copies a whole transfer into or out of local memory. Returns 0 or {@code -FI_ETRUNC}. */
    final int copyAll(SmrCmd cmd, Iov iov) {
        long size = cmd.size();
        long copied = cmd.op() == Op.READ_REQ ? iov.copyOut(heap, 0, size) : iov.copyIn(heap, 0, size);
        return copied == size ? 0 : Errno.ETRUNC.result();
    }

    @Upstream("smr_progress_inline")
    final int progressInline(SmrCmd cmd, Iov iov) {
        return copyAll(cmd, iov);
    }

    /** It goes on until the total has been copied, although a full buffer takes no more. */
    @Upstream(value = "cma_copy", file = "include/ofi_cma.h")
    final int cmaCopy(SmrCmd cmd, Iov iov, Segment peer) {
        shm.sim.preempt();
        if (peer.is(Segment.Owner.DEAD)) {
            return Errno.EIO.result();
        }
        int result = copyAll(cmd, iov);
        if (result != 0 && !shm.has(ShmFix.SHM_REPORTS_TRUNCATION)) {
            Loop loop = shm.sim.loop();
            while (!peer.is(Segment.Owner.DEAD)) {
                loop.lap();
            }
            return Errno.EIO.result();
        }
        return result;
    }

    @Override
    public final long getAddr(UtilRxEntry entry) {
        return CmdCtx.of(ep, entry).source();
    }
}
