package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FiContext;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** {@code rxm_recv_queue}: the posted receives and the messages that came before theirs, in releases before 2.0. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmRecvQueue extends RxmReceives {
    private static final long NOT_MULTI = -1;

    private static final Struct QUEUE = Struct.named("rxm_recv_queue");
    private static final Field POSTED = QUEUE.field("recv_list", Slist.SIZE);
    private static final Field UNEXPECTED = QUEUE.field("unexp_msg_list", Slist.SIZE);

    private static final Struct RECEIVE = Struct.named("rxm_recv_entry");
    private static final Field ENTRY = RECEIVE.field("entry");
    private static final Field CONTEXT = RECEIVE.field("context");
    private static final Field BUFFER = RECEIVE.field("iov_base");
    private static final Field CAPACITY = RECEIVE.field("iov_len");
    private static final Field SENDER = RECEIVE.field("addr");
    private static final Field TAGGED = RECEIVE.field("flags");
    private static final Field TAG = RECEIVE.field("tag");
    private static final Field MINIMUM_FREE = RECEIVE.field("min_multi_recv_size");

    private final BufPool entries;
    private final Slist posted;
    private final Slist unexpected;

    private RxmRecvQueue(RxmEp ep, long address, BufPool entries) {
        super(ep, address);
        this.entries = entries;
        posted = new Slist(ep.domain.sim(), at(POSTED), ENTRY);
        unexpected = new Slist(ep.domain.sim(), at(UNEXPECTED), RxmBuffer.UNEXP_ENTRY);
    }

    @Upstream("rxm_recv_queue_init")
    static @Nullable RxmRecvQueue init(RxmEp ep) {
        Sim sim = ep.domain.sim();
        return Allocation.create(sim.heap(), QUEUE, ep.name() + ".recv_queue", "rxm_recv_queue_init", address -> {
            BufPool entries =
                    BufPool.create(sim, ep.name() + ".rx_entries", new BufPool.Attributes(RECEIVE.size(), 16, 0, 0));
            return entries == null ? null : new RxmRecvQueue(ep, address, entries);
        });
    }

    @Override
    int post(Transfer transfer, OptionalLong minimumFree) {
        return ep.lock().around(() -> postRecv(transfer, minimumFree));
    }

    /** NULL if memory is short. */
    @Upstream("rxm_recv_entry_get")
    private long recvEntryGet(Transfer transfer, OptionalLong minimumFree) {
        long entry = entries.alloc();
        if (entry != 0) {
            heap.write(entry, CONTEXT, transfer.context());
            heap.write(entry, BUFFER, transfer.buffer());
            heap.write(entry, CAPACITY, transfer.length());
            heap.write(entry, SENDER, sourceOf(transfer));
            heap.write(entry, TAGGED, transfer.tag().isPresent() ? 1 : 0);
            heap.write(entry, TAG, transfer.tag().orElse(0));
            heap.write(entry, MINIMUM_FREE, minimumFree.orElse(NOT_MULTI));
        }
        return entry;
    }

    private int postRecv(Transfer transfer, OptionalLong minimumFree) {
        long entry = recvEntryGet(transfer, minimumFree);
        if (entry == 0) {
            return Errno.EAGAIN.result();
        }
        long early;
        while ((early = unexpected.removeFirstMatch(each -> matches(entry, new RxmBuffer(heap, each)))) != 0) {
            RxmBuffer buffer = new RxmBuffer(heap, early);
            boolean usedUp = assign(entry, buffer);
            int result = buffer.packet().isSegment()
                    ? handleUnexpSar(entry, buffer, usedUp)
                    : start(entry, buffer, usedUp, false);
            if (result != 0 || usedUp) {
                return result;
            }
        }
        posted.insertTail(entry);
        return 0;
    }

    @Override
    int peek(Transfer transfer, Peek flags) {
        return ep.lock().around(() -> switch (flags) {
            case LOOK, CLAIM, DISCARD -> peekRecv(transfer, flags);
            case RECEIVE_CLAIMED -> receiveClaimed(transfer);
            case DISCARD_CLAIMED -> discardRecv(claimedBy(transfer), transfer.context());
        });
    }

    /** Unlike the util code's, this peek drives progress first. */
    @Upstream(value = "rxm_peek_recv", file = "prov/rxm/src/rxm_tagged.c")
    private int peekRecv(Transfer transfer, Peek flags) {
        ep.progress.doProgress();
        long sender = sourceOf(transfer);
        long found = unexpected.findFirstMatch(each -> matches(sender, transfer.tag(), new RxmBuffer(heap, each)));
        if (found == 0) {
            ep.boundCq(false, UtilCq.class).writeError(transfer.context(), 0, Errno.ENOMSG, false);
            return 0;
        }
        RxmBuffer buffer = new RxmBuffer(heap, found);
        if (flags != Peek.LOOK) {
            unexpected.removeFirstMatch(each -> each == found);
        }
        if (flags == Peek.DISCARD) {
            return discardRecv(buffer, transfer.context());
        }
        if (flags == Peek.CLAIM) {
            heap.write(transfer.context(), FiContext.INTERNAL_0, found);
        }
        ep.reports.write(false, transfer.context(), buffer.packet().length(), false);
        return 0;
    }

    private int receiveClaimed(Transfer transfer) {
        RxmBuffer buffer = claimedBy(transfer);
        long entry = recvEntryGet(transfer, OptionalLong.empty());
        return entry == 0 ? Errno.EAGAIN.result() : start(entry, buffer, assign(entry, buffer), false);
    }

    /** The sender of a long message is not told, and waits for ever. */
    @Upstream(value = "rxm_discard_recv", file = "prov/rxm/src/rxm_tagged.c")
    private int discardRecv(RxmBuffer buffer, long context) {
        ep.reports.write(false, context, 0, false);
        ep.pools().freeRxBuf(buffer);
        return 0;
    }

    private RxmBuffer claimedBy(Transfer transfer) {
        return new RxmBuffer(heap, heap.read(transfer.context(), FiContext.INTERNAL_0));
    }

    @Override
    int matchOrQueue(RxmBuffer buffer) {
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
        return start(entry, buffer, usedUp, true);
    }

    private boolean matches(long entry, RxmBuffer buffer) {
        OptionalLong tag =
                heap.read(entry, TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(heap.read(entry, TAG));
        return matches(heap.read(entry, SENDER), tag, buffer);
    }

    private boolean matches(long sender, OptionalLong tag, RxmBuffer buffer) {
        return (sender == Transfer.ANY_ADDRESS || sender == getUnexpAddr(buffer))
                && buffer.packet().tag().equals(tag);
    }

    /** A sender that was not in the AV when its message came may be there now. */
    @Upstream("rxm_get_unexp_addr")
    private long getUnexpAddr(RxmBuffer buffer) {
        return buffer.get(RxmBuffer.SOURCE) != Transfer.ANY_ADDRESS || ep.version.has(RxmFix.RXM_UNEXPECTED_SOURCE)
                ? buffer.packet().sender()
                : Transfer.ANY_ADDRESS;
    }

    /** Gives a message its part of a receive's memory, and says whether that was the last. */
    private boolean assign(long entry, RxmBuffer buffer) {
        long room = Math.min(buffer.packet().length(), heap.read(entry, CAPACITY));
        buffer.set(RxmBuffer.APP_CONTEXT, heap.read(entry, CONTEXT));
        buffer.set(RxmBuffer.IOV_BASE, heap.read(entry, BUFFER));
        buffer.set(RxmBuffer.IOV_LEN, room);
        heap.add(entry, BUFFER, room);
        heap.add(entry, CAPACITY, -room);
        return heap.read(entry, MINIMUM_FREE) == NOT_MULTI
                || heap.read(entry, CAPACITY) < heap.read(entry, MINIMUM_FREE);
    }

    private int start(long entry, RxmBuffer buffer, boolean usedUp, boolean wasPosted) {
        release(entry, buffer, usedUp);
        if (buffer.packet().isSegment()) {
            new RxmQueueSar(ep).start(buffer, wasPosted);
            return 0;
        }
        return handleRxBuf(buffer);
    }

    /** Also takes the message's other segments that have come. A claim does not, and leaves them waiting. */
    @Upstream(value = "rxm_handle_unexp_sar", file = "prov/rxm/src/rxm_msg.c")
    private int handleUnexpSar(long entry, RxmBuffer first, boolean usedUp) {
        RxmPacket message = first.packet();
        release(entry, first, usedUp);
        RxmQueueSar sar = new RxmQueueSar(ep);
        boolean goesOn = sar.start(first, false);
        long next;
        while (goesOn
                && (next = unexpected.removeFirstMatch(
                                each -> message.isContinuedBy(new RxmBuffer(heap, each).packet())))
                        != 0) {
            goesOn = sar.next(new RxmBuffer(heap, next));
        }
        return 0;
    }

    private void release(long entry, RxmBuffer buffer, boolean usedUp) {
        buffer.set(RxmBuffer.MORE, usedUp ? 0 : 1);
        if (usedUp) {
            entries.free(entry);
        }
    }

    /** The entry was freed when the message was matched. */
    @Override
    void freeEntry(RxmBuffer buffer) {}

    @Override
    void dropRequestsFrom(RdmConn connection) {
        long request;
        while ((request = unexpected.removeFirstMatch(each -> isRequestOn(connection, new RxmBuffer(heap, each))))
                != 0) {
            ep.pools().freeRxBuf(new RxmBuffer(heap, request));
        }
    }

    @Override
    @Upstream("rxm_ep_cancel_recv")
    int cancel(long context) {
        ep.lock().lock();
        long entry = posted.removeFirstMatch(each -> heap.read(each, CONTEXT) == context);
        if (entry != 0) {
            // The entry lacks FI_MULTI_RECV, so it does not tell the application that such a buffer is released.
            ep.boundCq(false, UtilCq.class)
                    .writeError(context, 0, Errno.ECANCELED, heap.read(entry, MINIMUM_FREE) != NOT_MULTI);
            entries.free(entry);
        }
        ep.lock().unlock();
        return 0;
    }

    @Override
    @Upstream("rxm_recv_queue_close")
    void close() {
        while (!posted.isEmpty()) {
            entries.free(posted.removeHead());
        }
        entries.destroy();
        heap.free(address());
    }
}
