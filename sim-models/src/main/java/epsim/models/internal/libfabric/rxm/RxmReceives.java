package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The application's posted receives, and the messages that came before theirs: {@code rxm_recv_queue}, or from 2.0
 * {@code util_srx_ctx}. The caller holds the endpoint's lock.
 */
@Upstream(file = "prov/util/src/util_srx.c")
final class RxmReceives extends Pointer {
    private static final long NOT_MULTI = -1;

    private static final Struct SRX = Struct.named("util_srx_ctx");
    private static final Field POSTED = SRX.field("recv_list", Slist.SIZE);
    private static final Field UNEXPECTED = SRX.field("unexp_msg_list", Slist.SIZE);

    private static final Struct RECEIVE = Struct.named("rx_entry");
    private static final Field ENTRY = RECEIVE.field("entry");
    private static final Field CONTEXT = RECEIVE.field("context");
    private static final Field BUFFER = RECEIVE.field("iov_base");
    private static final Field CAPACITY = RECEIVE.field("iov_len");
    private static final Field SENDER = RECEIVE.field("addr");
    private static final Field TAGGED = RECEIVE.field("flags");
    private static final Field TAG = RECEIVE.field("tag");
    private static final Field MINIMUM_FREE = RECEIVE.field("min_multi_recv_size");
    private static final Field UNFINISHED_MESSAGES = RECEIVE.field("multi_recv_ref");

    private final RxmEp ep;
    private final BufPool entries;
    private final Slist posted;
    private final Slist unexpected;

    private RxmReceives(RxmEp ep, long address, BufPool entries) {
        super(ep.domain.sim().heap(), address);
        this.ep = ep;
        this.entries = entries;
        posted = new Slist(ep.domain.sim(), at(POSTED), ENTRY);
        unexpected = new Slist(ep.domain.sim(), at(UNEXPECTED), RxmBuffer.UNEXP_ENTRY);
        heap.attach(address, this);
    }

    /** Null if memory is short. */
    @Upstream("util_ep_srx_context")
    static @Nullable RxmReceives open(RxmEp ep) {
        Sim sim = ep.domain.sim();
        return Allocation.create(sim.heap(), SRX, ep.name() + ".srx", "util_ep_srx_context", address -> {
            BufPool entries =
                    BufPool.create(sim, ep.name() + ".rx_entries", new BufPool.Attributes(RECEIVE.size(), 16, 0, 0));
            return entries == null ? null : new RxmReceives(ep, address, entries);
        });
    }

    /** Returns 0 or a negative error. */
    int post(Transfer transfer, OptionalLong minimumFree) {
        long entry = entries.alloc();
        if (entry == 0) {
            return Errno.EAGAIN.result();
        }
        heap.write(entry, CONTEXT, transfer.context());
        heap.write(entry, BUFFER, transfer.buffer());
        heap.write(entry, CAPACITY, transfer.length());
        heap.write(entry, SENDER, ep.boundAv(RxmAv.class).rawAddress(transfer.address()));
        heap.write(entry, TAGGED, transfer.tag().isPresent() ? 1 : 0);
        heap.write(entry, TAG, transfer.tag().orElse(0));
        heap.write(entry, MINIMUM_FREE, minimumFree.orElse(NOT_MULTI));
        heap.write(entry, UNFINISHED_MESSAGES, 0);
        long early;
        while ((early = unexpected.removeFirstMatch(each -> matches(entry, new RxmBuffer(heap, each)))) != 0) {
            RxmBuffer buffer = new RxmBuffer(heap, early);
            boolean usedUp = assign(entry, buffer);
            int result = start(entry, buffer, usedUp);
            if (result != 0 || usedUp) {
                return result;
            }
        }
        posted.insertTail(entry);
        return 0;
    }

    /** Matches the message in a buffer, or keeps the buffer until it can. Returns 0 or a negative error. */
    @Upstream(value = "rxm_handle_recv_comp", file = "prov/rxm/src/rxm_cq.c")
    int onMessage(RxmBuffer buffer) {
        RdmConn connection = ep.connections.of(buffer.packet());
        if (connection == null) {
            return Errno.EOTHER.result();
        }
        buffer.set(RxmBuffer.CONN, connection.address());
        long entry = posted.findFirstMatch(each -> matches(each, buffer));
        if (entry == 0) {
            unexpected.insertTail(buffer.address());
            ep.pools().replaceRxBuf(buffer);
            return 0;
        }
        boolean usedUp = assign(entry, buffer);
        if (usedUp) {
            posted.removeFirstMatch(each -> each == entry);
        }
        return start(entry, buffer, usedUp);
    }

    private boolean matches(long entry, RxmBuffer buffer) {
        RxmPacket message = buffer.packet();
        long sender = heap.read(entry, SENDER);
        return (sender == 0 || sender == message.sender())
                && (heap.read(entry, TAGGED) != 0) == message.tag().isPresent()
                && heap.read(entry, TAG) == message.tag().orElse(0);
    }

    /** Gives a message its part of a receive's memory, and says whether that was the last. */
    private boolean assign(long entry, RxmBuffer buffer) {
        long room = Math.min(buffer.packet().length(), heap.read(entry, CAPACITY));
        buffer.set(RxmBuffer.APP_CONTEXT, heap.read(entry, CONTEXT));
        buffer.set(RxmBuffer.IOV_BASE, heap.read(entry, BUFFER));
        buffer.set(RxmBuffer.IOV_LEN, room);
        heap.add(entry, BUFFER, room);
        heap.add(entry, CAPACITY, -room);
        return heap.read(entry, MINIMUM_FREE) == NOT_MULTI || isNearlyFull(entry);
    }

    private boolean isNearlyFull(long entry) {
        return heap.read(entry, CAPACITY) < heap.read(entry, MINIMUM_FREE);
    }

    private int start(long entry, RxmBuffer buffer, boolean usedUp) {
        // The util code announces the release of a multi-receive buffer in an entry of its own.
        boolean releasedLater = heap.read(entry, MINIMUM_FREE) != NOT_MULTI && ep.version.has(RxmFix.RXM_UTIL_SRX);
        buffer.set(RxmBuffer.MORE, !usedUp || releasedLater ? 1 : 0);
        buffer.set(RxmBuffer.OWNER_CONTEXT, releasedLater ? entry : 0);
        if (releasedLater) {
            heap.add(entry, UNFINISHED_MESSAGES, 1);
        } else if (usedUp) {
            entries.free(entry);
        }
        return handleMatched(buffer);
    }

    @Upstream(value = "rxm_handle_rx_buf", file = "prov/rxm/src/rxm_cq.c")
    private int handleMatched(RxmBuffer buffer) {
        if (buffer.packet().type() == RxmPacket.Type.RNDV_REQUEST) {
            return ep.rendezvous.handleRndv(buffer);
        }
        if (buffer.get(RxmBuffer.IOV_LEN) > 0) {
            heap.fill(buffer.get(RxmBuffer.IOV_BASE), buffer.get(RxmBuffer.IOV_LEN), 0);
        }
        finish(buffer);
        return 0;
    }

    /** Reports a message that is in the application's memory. */
    @Upstream(value = "rxm_finish_recv", file = "prov/rxm/src/rxm_cq.c")
    void finish(RxmBuffer buffer) {
        UtilCq cq = ep.boundCq(false, UtilCq.class);
        long context = buffer.get(RxmBuffer.APP_CONTEXT);
        long copied = buffer.get(RxmBuffer.IOV_LEN);
        boolean more = buffer.get(RxmBuffer.MORE) != 0;
        if (copied < buffer.packet().length()) {
            cq.writeError(context, copied, Errno.ETRUNC, more);
        } else {
            cq.write(context, copied, more);
        }
        long owner = buffer.get(RxmBuffer.OWNER_CONTEXT);
        if (owner != 0 && heap.add(owner, UNFINISHED_MESSAGES, -1) == 0 && isNearlyFull(owner)) {
            cq.write(heap.read(owner, CONTEXT), 0, false);
            entries.free(owner);
        }
        cq.signalWait();
        ep.pools().freeRxBuf(buffer);
    }

    /** Reports a message that could not be fetched. As upstream, it frees nothing. */
    void fail(RxmBuffer buffer, Errno error) {
        ep.boundCq(false, UtilCq.class)
                .writeError(buffer.get(RxmBuffer.APP_CONTEXT), 0, error, buffer.get(RxmBuffer.MORE) != 0);
    }

    /** All of {@code close-drops-requests}. */
    void dropRequestsFrom(RdmConn connection) {
        long request;
        while ((request = unexpected.removeFirstMatch(each -> isRequestOn(connection, each))) != 0) {
            ep.pools().freeRxBuf(new RxmBuffer(heap, request));
        }
    }

    private boolean isRequestOn(RdmConn connection, long address) {
        RxmBuffer buffer = new RxmBuffer(heap, address);
        return buffer.packet().type() == RxmPacket.Type.RNDV_REQUEST
                && buffer.get(RxmBuffer.CONN) == connection.address();
    }

    @Upstream("util_srx_cancel")
    int cancel(long context) {
        long entry = posted.removeFirstMatch(each -> heap.read(each, CONTEXT) == context);
        if (entry != 0) {
            ep.boundCq(false, UtilCq.class).writeError(context, 0, Errno.ECANCELED, false);
            entries.free(entry);
        }
        return 0;
    }

    /** Upstream files the waiting messages under their sources. The model matches by raw address, so it only looks. */
    @Upstream("util_foreach_unspec")
    void revisitUnexpected() {
        unexpected.findFirstMatch(buffer -> false);
    }

    /** Posted receives go without a completion. Unlike the rest of this class, it takes the lock itself. */
    @Upstream("util_srx_close")
    void close() {
        boolean locks = ep.version.has(RxmFix.RXM_UTIL_SRX);
        if (locks) {
            ep.lock().lock();
        }
        while (!posted.isEmpty()) {
            entries.free(posted.removeHead());
        }
        entries.destroy();
        if (locks) {
            ep.lock().unlock();
        }
        heap.free(address());
    }
}
