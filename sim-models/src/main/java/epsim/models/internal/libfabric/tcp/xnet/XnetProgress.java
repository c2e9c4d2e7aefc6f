package epsim.models.internal.libfabric.tcp.xnet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code xnet_progress}: the sockets, transfer entries and unmatched messages of a domain, and the lock on them all.
 */
@Upstream(file = "prov/tcp/src/xnet_progress.c")
final class XnetProgress extends Pointer {
    /** {@code xnet_buf_size}: each entry has this much room for a saved message. */
    private static final int INLINE_BYTES = 16384;

    private static final Struct PROGRESS = Struct.named("xnet_progress");
    private static final Field LOCK = PROGRESS.field("lock");
    static final Field UNEXP_MSG_LIST = PROGRESS.listNode("unexp_msg_list");
    static final Field UNEXP_TAG_LIST = PROGRESS.listNode("unexp_tag_list");
    static final Field SAVED_TAG_LIST = PROGRESS.listNode("saved_tag_list");
    private static final Field EVENT_LIST = PROGRESS.field("event_list", Slist.SIZE);
    private static final Field ACTIVE_LOCK = PROGRESS.field("active_lock");
    static final int SIZE = (int) PROGRESS.size();

    private static final Struct SLICES = Struct.named("xnet_mrecv");
    private static final Field REF_CNT = SLICES.field("ref_cnt");

    /** {@code active_lock}: {@code rdm_lock} in a domain of RDM endpoints, else {@code ep_lock}. */
    final OfiLock lock;

    final PollSet sockets;
    final XnetEvents events;
    private final BufPool pool;
    private final TcpVersion version;

    private XnetProgress(Sim sim, TcpVersion version, long address, String owner, BufPool pool) {
        super(sim.heap(), address);
        this.version = version;
        this.pool = pool;
        lock = new Genlock(sim, owner + ".progress.lock", at(LOCK), Genlock.Type.MUTEX);
        sockets = new PollSet(sim);
        events = new XnetEvents(sim, at(EVENT_LIST));
        Dlist dlist = new Dlist(heap);
        dlist.initHead(address, UNEXP_MSG_LIST);
        dlist.initHead(address, UNEXP_TAG_LIST);
        dlist.initHead(address, SAVED_TAG_LIST);
    }

    /** Null if memory is short. */
    @Upstream("xnet_init_progress")
    static @Nullable XnetProgress initProgress(XnetFabric fabric, long address, String owner) {
        Sim sim = fabric.sim;
        BufPool pool = BufPool.create(
                sim, owner + ".xfer_pool", Xfer.poolAttributes(INLINE_BYTES).track());
        return pool == null ? null : new XnetProgress(sim, fabric.version, address, owner, pool);
    }

    /** Follows a pointer in the struct at {@code address}, which {@link #initProgress} has not set up. */
    static XnetProgress throughPointer(Heap heap, long address) {
        return heap.attached(heap.read(address, ACTIVE_LOCK), XnetProgress.class);
    }

    @Upstream("xnet_close_progress")
    void closeProgress() {
        // xnet_stop_progress looks for a progress thread under the lock.
        lock.lock();
        lock.unlock();
        pool.destroy();
        lock.destroy();
    }

    @Upstream("xnet_progress")
    void progress() {
        lock.lock();
        runProgress();
        lock.unlock();
    }

    @Upstream("xnet_run_progress")
    void runProgress() {
        handleEvents(sockets.poll());
    }

    @Upstream("xnet_handle_events")
    private void handleEvents(List<PollSet.Event> ready) {
        for (PollSet.Event event : ready) {
            heap.attached(event.pointer(), PollTarget.class).onReady(event);
        }
        events.handleEventList();
    }

    @Upstream(value = "xnet_alloc_xfer", file = "prov/tcp/src/xnet.h")
    @Nullable
    Xfer allocXfer() {
        return Xfer.fresh(heap, pool.alloc());
    }

    @Upstream(value = "xnet_free_xfer", file = "prov/tcp/src/xnet.h")
    void freeXfer(Xfer xfer) {
        if (xfer.is(Xfer.FREE_BUF)) {
            heap.free(xfer.get(Xfer.IOV_BASE));
        }
        pool.free(xfer.address());
    }

    @Upstream(value = "xnet_report_success", file = "prov/tcp/src/xnet_cq.c")
    void reportSuccess(Xfer xfer) {
        if (xfer.is(Xfer.INTERNAL_XFER | Xfer.SAVED_XFER)) {
            return;
        }
        xfer.count(true);
        if (!xfer.is(Xfer.NO_COMPLETION)) {
            xfer.complete(xfer.is(Xfer.MULTI_RECV) && !releasesBuffer(xfer, xfer.is(Xfer.RELEASES_BUFFER)));
        }
    }

    @Upstream(value = "xnet_report_error", file = "prov/tcp/src/xnet_cq.c")
    void reportError(Xfer xfer, Errno error) {
        if (!xfer.is(Xfer.INTERNAL_XFER | Xfer.SAVED_XFER | Xfer.INJECT_OP)) {
            boolean more = xfer.is(Xfer.MULTI_RECV)
                    && !releasesBuffer(
                            xfer, version.has(TcpFix.TCP_CANCEL_RELEASES_BUFFER) || xfer.is(Xfer.RELEASES_BUFFER));
            xfer.cq().writeError(xfer.get(Xfer.CONTEXT), 0, error, more);
        }
    }

    /** For our {@code close-reports-nothing}: what {@link #reportError} does besides writing the entry. */
    void discard(Xfer xfer) {
        if (xfer.is(Xfer.MULTI_RECV) && !xfer.is(Xfer.INTERNAL_XFER | Xfer.SAVED_XFER)) {
            releasesBuffer(xfer, true);
        }
    }

    /** Counts a slice of a multi-receive buffer as done, and says whether it was the last. */
    @CanIgnoreReturnValue
    private boolean releasesBuffer(Xfer xfer, boolean ifNeverSliced) {
        long slices = xfer.get(Xfer.MRECV);
        if (slices == 0) {
            return ifNeverSliced;
        }
        if (heap.add(slices, REF_CNT, -1) != 0) {
            return false;
        }
        heap.free(slices);
        return true;
    }

    /** Splits a message's slice off a multi-receive buffer. Returns the rest, or null if the buffer is used up. */
    @Upstream("xnet_alter_mrecv")
    @Nullable
    Xfer alterMrecv(Xfer xfer, long length) {
        long left = xfer.get(Xfer.IOV_LEN) - length;
        Xfer rest = left < xfer.get(Xfer.MIN_MULTI_RECV_SIZE) ? null : allocXfer();
        if (rest == null) {
            xfer.setBits(Xfer.CTRL_FLAGS, Xfer.RELEASES_BUFFER);
            return null;
        }
        if (version.has(TcpFix.TCP_LAST_SLICE_RELEASES)) {
            countSlice(xfer);
        }
        for (Field field :
                List.of(Xfer.CTRL_FLAGS, Xfer.CQ, Xfer.CNTR, Xfer.CONTEXT, Xfer.MRECV, Xfer.MIN_MULTI_RECV_SIZE)) {
            rest.set(field, xfer.get(field));
        }
        rest.set(Xfer.IOV_BASE, xfer.get(Xfer.IOV_BASE) + length);
        rest.set(Xfer.IOV_LEN, left);
        return rest;
    }

    private void countSlice(Xfer xfer) {
        if (xfer.get(Xfer.MRECV) == 0) {
            xfer.set(Xfer.MRECV, heap.calloc(SLICES.size(), "xnet_mrecv"));
            heap.write(xfer.get(Xfer.MRECV), REF_CNT, 1);
        }
        heap.add(xfer.get(Xfer.MRECV), REF_CNT, 1);
    }
}
