package epsim.models.internal.rxm;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.ofi.BufPool;
import epsim.models.internal.ofi.Slist;
import epsim.models.internal.tcp.Allocation;
import epsim.models.internal.tcp.RxmAv;
import epsim.models.internal.util.UtilCq;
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

    private final RxmEp ep;
    private final BufPool entries;
    private final Slist posted;
    private final Slist unexpected;

    private RxmReceives(RxmEp ep, long address, BufPool entries) {
        super(ep.domain.sim().heap(), address);
        this.ep = ep;
        this.entries = entries;
        posted = new Slist(ep.domain.sim(), at(POSTED), ENTRY);
        unexpected = new Slist(ep.domain.sim(), at(UNEXPECTED), RxmBuffers.UNEXPECTED_ENTRY);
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
        long early;
        while ((early = unexpected.removeFirstMatch(buffer -> matches(entry, buffer))) != 0) {
            if (deliver(entry, early)) {
                entries.free(entry);
                return 0;
            }
        }
        posted.insertTail(entry);
        return 0;
    }

    /** Matches the message in a receive buffer, or keeps the buffer until it can be matched. */
    @Upstream(value = "rxm_handle_recv_comp", file = "prov/rxm/src/rxm_cq.c")
    void onMessage(long buffer) {
        long entry = posted.findFirstMatch(each -> matches(each, buffer));
        if (entry == 0) {
            unexpected.insertTail(buffer);
            ep.buffers().replace(buffer);
        } else if (deliver(entry, buffer)) {
            entries.free(posted.removeFirstMatch(each -> each == entry));
        }
    }

    private boolean matches(long entry, long buffer) {
        RxmPacket message = RxmBuffers.messageIn(heap, buffer);
        long sender = heap.read(entry, SENDER);
        return (sender == 0 || sender == message.sender())
                && (heap.read(entry, TAGGED) != 0) == message.tag().isPresent()
                && heap.read(entry, TAG) == message.tag().orElse(0);
    }

    /** Copies a message to a receive and reports it. Says whether that was the end of the receive. */
    @Upstream(value = "rxm_finish_recv", file = "prov/rxm/src/rxm_cq.c")
    private boolean deliver(long entry, long buffer) {
        long length = RxmBuffers.messageIn(heap, buffer).length();
        long copied = Math.min(length, heap.read(entry, CAPACITY));
        if (copied > 0) {
            heap.fill(heap.read(entry, BUFFER), copied, 0);
        }
        heap.add(entry, BUFFER, copied);
        long left = heap.add(entry, CAPACITY, -copied);
        long minimumFree = heap.read(entry, MINIMUM_FREE);
        boolean usedUp = minimumFree == NOT_MULTI || left < minimumFree;
        // The util code announces the release of a multi-receive buffer in an entry of its own.
        boolean separateRelease = minimumFree != NOT_MULTI && ep.version.usesUtilSrx();
        UtilCq cq = ep.boundCq(false, UtilCq.class);
        long context = heap.read(entry, CONTEXT);
        if (copied < length) {
            cq.writeError(context, copied, Errno.ETRUNC, !usedUp || separateRelease);
        } else {
            cq.write(context, length, !usedUp || separateRelease);
        }
        if (usedUp && separateRelease) {
            cq.write(context, 0, false);
        }
        cq.signalWait();
        ep.buffers().release(buffer);
        return usedUp;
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
        boolean locks = ep.version.usesUtilSrx();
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
