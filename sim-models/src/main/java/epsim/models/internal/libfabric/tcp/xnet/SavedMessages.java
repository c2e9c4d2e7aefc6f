package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpReceives;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** {@code xnet_saved_msg}: the tagged messages of one source that came before their receives. */
@Upstream(file = "prov/tcp/src/xnet_progress.c")
final class SavedMessages extends Pointer {
    /** {@code xnet_max_saved}. */
    private static final int LIMIT = 64;

    private static final Struct SAVED = Struct.named("xnet_saved_msg");
    static final Field NEXT = SAVED.field("next");
    static final Field FI_ADDR = SAVED.field("fi_addr");
    static final Field ENTRY = SAVED.listNode("entry");
    private static final Field QUEUE = SAVED.field("queue", Slist.SIZE);
    private static final Field CNT = SAVED.field("cnt");

    private final Sim sim;
    private final Dlist dlist;
    private final Slist queue;

    SavedMessages(Sim sim, String owner, long source) {
        super(sim.heap(), sim.heap().calloc(SAVED.size(), owner + ".saved_msgs"));
        this.sim = sim;
        dlist = new Dlist(heap);
        queue = new Slist(sim, at(QUEUE), Xfer.ENTRY);
        dlist.initNode(address(), ENTRY);
        set(FI_ADDR, source);
        heap.attach(address(), this);
    }

    /** An entry to receive the message whose header {@code ep} has read, or null if no more can be saved. */
    @Upstream("xnet_get_save_rx")
    @Nullable
    Xfer getSaveRx(XnetEp ep) {
        Xfer xfer = get(CNT) < LIMIT ? ep.progress.allocXfer() : null;
        if (xfer == null) {
            return null;
        }
        sim.note(() -> ep.name() + " saves a tagged message that has no receive yet");
        heap.rename(xfer.address(), () -> ep.name() + ".saved");
        xfer.set(Xfer.CTRL_FLAGS, Xfer.SAVED_XFER | Xfer.RECV);
        xfer.set(Xfer.SAVING_EP, ep.address());
        xfer.set(Xfer.TAG, ep.receives.get(TcpReceives.TAG));
        xfer.set(Xfer.IOV_LEN, ep.receives.get(TcpReceives.CUR_RX_SIZE));
        queue.insertTail(xfer.address());
        if (add(CNT, 1) == 1) {
            dlist.insertTail(address(), ENTRY, ep.progress.at(XnetProgress.SAVED_TAG_LIST));
        }
        return xfer;
    }

    /** The oldest message that {@code receive} matches, or null. A claimed one has the context of its peek. */
    @Upstream(value = "xnet_match_saved", file = "prov/tcp/src/xnet_srx.c")
    @Nullable
    Xfer matchSaved(Xfer receive, boolean remove) {
        LongPredicate match =
                each -> XnetPeek.matchMsg(heap.read(each, Xfer.CONTEXT), heap.read(each, Xfer.TAG), receive);
        Xfer saved = Xfer.orNull(heap, remove ? queue.removeFirstMatch(match) : queue.findFirstMatch(match));
        if (saved != null && remove) {
            countOut();
        }
        return saved;
    }

    /** For our {@code partial-message-leaves-queue}: takes a message off the queue, and leaves it to the caller. */
    void unlink(Xfer saved) {
        queue.removeFirstMatch(each -> each == saved.address());
        countOut();
    }

    private void countOut() {
        if (add(CNT, -1) == 0) {
            dlist.removeInit(address(), ENTRY);
        }
    }

    /** The saved entry takes the place of the receive, because an endpoint may still be filling it. */
    @Upstream("xnet_recv_saved")
    static void recvSaved(Heap heap, Xfer saved, Xfer receive, XnetProgress progress) {
        saved.clearBits(Xfer.CTRL_FLAGS, Xfer.SAVED_XFER);
        for (Field field : List.of(Xfer.CONTEXT, Xfer.IOV_BASE, Xfer.IOV_LEN, Xfer.CQ, Xfer.CNTR)) {
            saved.set(field, receive.get(field));
        }
        long savingEp = saved.get(Xfer.SAVING_EP);
        if (savingEp == 0) {
            long size = saved.get(Xfer.HDR_SIZE);
            saved.store(0, size);
            if (size <= saved.get(Xfer.IOV_LEN)) {
                progress.reportSuccess(saved);
            } else {
                saved.count(false);
                progress.reportError(saved, Errno.ETRUNC);
            }
            progress.freeXfer(saved);
        } else {
            saved.set(Xfer.SAVING_EP, 0);
            XnetEp ep = heap.attached(savingEp, XnetEp.class);
            if (ep.version.has(TcpFix.TCP_TRUNCATION_KEEPS_CONNECTION)
                    && !ep.version.has(TcpFix.TCP_SAVED_MSG_OVERREAD)
                    && saved.get(Xfer.IOV_LEN) > saved.get(Xfer.HDR_SIZE)) {
                saved.setBits(Xfer.CTRL_FLAGS, Xfer.UNTRUNCATED);
            }
            saved.store(0, ep.receives.get(TcpReceives.DONE));
            ep.receiver.handleTruncate(saved);
        }
        progress.freeXfer(receive);
    }

    /** Frees the messages without telling anyone. */
    void discard(XnetProgress progress) {
        dlist.removeInit(address(), ENTRY);
        while (!queue.isEmpty()) {
            sim.note(() -> "a saved message is thrown away");
            progress.freeXfer(new Xfer(heap, queue.removeHead()));
        }
        set(CNT, 0);
    }
}
