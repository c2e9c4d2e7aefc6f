package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpReceives;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code xnet_saved_msg}: the tagged messages of one source that came before their receives. */
@Upstream(file = "prov/tcp/src/xnet_progress.c")
final class SavedMessages extends Pointer {
    /** {@code xnet_max_saved}. */
    private static final int LIMIT = 64;

    private static final Struct SAVED = Struct.named("xnet_saved_msg");
    static final Field NEXT = SAVED.field("next");
    static final Field SOURCE = SAVED.field("fi_addr");
    static final Field ENTRY = SAVED.listNode("entry");
    private static final Field QUEUE = SAVED.field("queue", Slist.SIZE);
    private static final Field COUNT = SAVED.field("cnt");

    private final Sim sim;
    private final Dlist dlist;
    private final Slist queue;

    SavedMessages(Sim sim, String owner, long source) {
        super(sim.heap(), sim.heap().calloc(SAVED.size(), owner + ".saved_msgs"));
        this.sim = sim;
        dlist = new Dlist(heap);
        queue = new Slist(sim, at(QUEUE), Xfer.ENTRY);
        dlist.initNode(address(), ENTRY);
        set(SOURCE, source);
        heap.attach(address(), this);
    }

    /** An entry to receive the message whose header {@code ep} has read, or null if no more can be saved. */
    @Upstream("xnet_get_save_rx")
    @Nullable
    Xfer save(XnetEp ep) {
        Xfer xfer = get(COUNT) < LIMIT ? ep.engine.allocate() : null;
        if (xfer == null) {
            return null;
        }
        sim.note(() -> ep.name() + " saves a tagged message that has no receive yet");
        heap.rename(xfer.address(), () -> ep.name() + ".saved");
        xfer.set(Xfer.FLAGS, Xfer.SAVED | Xfer.RECEIVE);
        xfer.set(Xfer.SAVING_EP, ep.address());
        xfer.set(Xfer.TAG, ep.receives.get(TcpReceives.TAG));
        xfer.set(Xfer.CAPACITY, ep.receives.get(TcpReceives.LENGTH));
        queue.insertTail(xfer.address());
        if (add(COUNT, 1) == 1) {
            dlist.insertTail(address(), ENTRY, ep.engine.at(XnetProgress.SAVED_TAGS));
        }
        return xfer;
    }

    /** Gives {@code receive} the oldest message with its tag, and says whether there was one. */
    @Upstream(value = "xnet_match_saved", file = "prov/tcp/src/xnet_srx.c")
    boolean deliverTo(Xfer receive, XnetProgress engine) {
        long tag = receive.get(Xfer.TAG);
        Xfer saved = Xfer.orNull(heap, queue.removeFirstMatch(each -> heap.read(each, Xfer.TAG) == tag));
        if (saved == null) {
            return false;
        }
        if (add(COUNT, -1) == 0) {
            dlist.removeInit(address(), ENTRY);
        }
        receiveSaved(saved, receive, engine);
        return true;
    }

    /** The saved entry takes the place of the receive, because an endpoint may still be filling it. */
    @Upstream("xnet_recv_saved")
    private void receiveSaved(Xfer saved, Xfer receive, XnetProgress engine) {
        saved.clearBits(Xfer.FLAGS, Xfer.SAVED);
        for (Field field : List.of(Xfer.CONTEXT, Xfer.BUFFER, Xfer.CAPACITY, Xfer.CQ)) {
            saved.set(field, receive.get(field));
        }
        long savingEp = saved.get(Xfer.SAVING_EP);
        if (savingEp == 0) {
            long size = saved.get(Xfer.MESSAGE_SIZE);
            saved.store(0, size);
            if (size <= saved.get(Xfer.CAPACITY)) {
                engine.reportSuccess(saved);
            } else {
                engine.reportError(saved, Errno.ETRUNC);
            }
            engine.free(saved);
        } else {
            saved.set(Xfer.SAVING_EP, 0);
            XnetEp ep = heap.attached(savingEp, XnetEp.class);
            saved.store(0, ep.receives.get(TcpReceives.DONE));
            ep.receiver.truncateIfFull(saved);
        }
        engine.free(receive);
    }

    /** Frees the messages without telling anyone. */
    void discard(XnetProgress engine) {
        dlist.removeInit(address(), ENTRY);
        while (!queue.isEmpty()) {
            sim.note(() -> "a saved message is thrown away");
            engine.free(new Xfer(heap, queue.removeHead()));
        }
        set(COUNT, 0);
    }
}
