package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/**
 * {@code util_srx_ctx}, as EFA uses it: the receives that wait for a message, and the messages that wait for a receive.
 * Upstream has queues per source and kind; one of each matches in the same order.
 */
@Upstream(file = "prov/util/src/util_srx.c")
final class ReceiveContext extends Pointer {
    private static final Struct SRX = Struct.named("util_srx_ctx");
    private static final Field POSTED = SRX.listNode("msg_queue");
    private static final Field UNEXPECTED = SRX.listNode("unexp_msg_queue");

    private static final Struct RX_ENTRY = Struct.named("util_rx_entry");
    private static final Field NODE = RX_ENTRY.listNode("d_entry");
    private static final Field IS_UNEXPECTED = RX_ENTRY.field("status", 4);
    private static final Field TAGGED = RX_ENTRY.field("flags", 4);
    private static final Field TAG = RX_ENTRY.field("tag");
    private static final Field SOURCE = RX_ENTRY.field("addr");
    private static final Field CONTEXT = RX_ENTRY.field("context");
    private static final Field BUFFER = RX_ENTRY.field("iov_base");
    private static final Field LENGTH = RX_ENTRY.field("iov_len");
    private static final Field PACKET = RX_ENTRY.field("peer_context");

    private final Efa efa;
    private final OfiLock lock;
    private final EfaRdmCq cq;
    private final BufPool entries;

    private ReceiveContext(EfaRdmEp ep, long address, BufPool entries) {
        super(ep.efa.heap, address);
        this.entries = entries;
        efa = ep.efa;
        lock = ep.domain().srxLock;
        cq = ep.receiveCq();
        efa.dlist.initHead(address, POSTED);
        efa.dlist.initHead(address, UNEXPECTED);
        heap.attach(address, this);
        cq.hold();
    }

    /** Returns NULL if memory is short. */
    @Upstream("util_ep_srx_context")
    static long create(EfaRdmEp ep) {
        Efa efa = ep.efa;
        long address = efa.heap.tryCalloc(SRX.size(), ep.name() + ".srx", "util_ep_srx_context");
        if (address == 0) {
            return 0;
        }
        BufPool entries = BufPool.create(
                efa.sim,
                ep.name() + ".srx.rx_pool",
                new BufPool.Attributes(RX_ENTRY.size(), 16, 0, EfaSettings.RX_SIZE));
        if (entries == null) {
            efa.heap.free(address);
            return 0;
        }
        return new ReceiveContext(ep, address, entries).address();
    }

    @Upstream("util_srx_generic_recv")
    int receive(Transfer transfer) {
        return post(transfer);
    }

    @Upstream("util_srx_generic_trecv")
    int receiveTagged(Transfer transfer) {
        return post(transfer);
    }

    private int post(Transfer transfer) {
        lock.lock();
        long waiting = efa.dlist.findFirstMatch(
                at(UNEXPECTED), NODE, entry -> matches(transfer.tag(), transfer.address(), packetOf(entry)));
        long entry = waiting != 0 ? waiting : entries.alloc();
        if (entry != 0) {
            describe(entry, transfer);
            if (waiting != 0) {
                efa.dlist.remove(entry, NODE);
                start(entry);
            } else {
                efa.dlist.insertTail(entry, NODE, at(POSTED));
            }
        }
        lock.unlock();
        return entry == 0 ? Errno.ENOMEM.result() : 0;
    }

    private void describe(long entry, Transfer transfer) {
        heap.write(entry, IS_UNEXPECTED, 0);
        heap.write(entry, TAGGED, transfer.tag().isPresent() ? 1 : 0);
        heap.write(entry, TAG, transfer.tag().orElse(0));
        heap.write(entry, SOURCE, transfer.address());
        heap.write(entry, CONTEXT, transfer.context());
        heap.write(entry, BUFFER, transfer.buffer());
        heap.write(entry, LENGTH, transfer.length());
    }

    @Upstream(value = "efa_rdm_srx_start", file = "prov/efa/src/rdm/efa_rdm_srx.c")
    private void start(long entry) {
        Pke pke = packetOf(entry);
        Ope rxe = pke.ope();
        assign(entry, rxe);
        rxe.set(Ope.UNEXP_PKT, 0);
        PkeRtm.procMatchedRtm(pke, rxe);
    }

    /** Gives an rxe the buffer and context of the application's receive. */
    @Upstream(value = "efa_rdm_srx_update_rxe", file = "prov/efa/src/rdm/efa_rdm_srx.c")
    void assign(long entry, Ope rxe) {
        rxe.set(Ope.IOV_BASE, heap.read(entry, BUFFER));
        rxe.set(Ope.CQ_ENTRY_LEN, heap.read(entry, LENGTH));
        rxe.set(Ope.OP_CONTEXT, heap.read(entry, CONTEXT));
        rxe.set(Ope.PEER_RXE, entry);
        rxe.set(Ope.STATE, Ope.RXE_MATCHED);
    }

    /** Unlinks the oldest receive that matches a request, or returns NULL. */
    @Upstream("util_get_msg")
    long takePosted(Pke request) {
        return take(entry -> {
            OptionalLong tag =
                    heap.read(entry, TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(heap.read(entry, TAG));
            return matches(tag, heap.read(entry, SOURCE), request);
        });
    }

    private long take(LongPredicate wanted) {
        long entry = efa.dlist.findFirstMatch(at(POSTED), NODE, wanted);
        if (entry != 0) {
            efa.dlist.remove(entry, NODE);
        }
        return entry;
    }

    private static boolean matches(OptionalLong tag, long source, Pke request) {
        return tag.equals(request.tag())
                && (source == Transfer.ANY_ADDRESS || source == request.peer().fiAddr());
    }

    @Upstream("util_queue_msg")
    long queueUnexpected(Pke request) {
        long entry = entries.alloc();
        if (entry == 0) {
            throw efa.abort("it cannot queue an unexpected message");
        }
        heap.write(entry, IS_UNEXPECTED, 1);
        heap.write(entry, PACKET, request.address());
        efa.dlist.insertTail(entry, NODE, at(UNEXPECTED));
        return entry;
    }

    @Upstream("util_free_entry")
    void freeEntry(long entry) {
        if (efa.has(EfaFix.UNLINK_UNEXPECTED_ENTRY) && heap.read(entry, IS_UNEXPECTED) != 0) {
            efa.dlist.remove(entry, NODE);
        }
        entries.free(entry);
    }

    /** Only a receive that no message has matched yet can be cancelled. */
    @Upstream("util_srx_cancel")
    int cancel(long context) {
        lock.lock();
        long entry = take(posted -> heap.read(posted, CONTEXT) == context);
        if (entry != 0) {
            cq.writeError(context, 0, Errno.ECANCELED, false);
            entries.free(entry);
        }
        lock.unlock();
        return 0;
    }

    @Upstream("util_srx_close")
    void close() {
        lock.lock();
        freeEntries();
        lock.unlock();
        heap.free(address());
    }

    /** For our {@code close-keeps-srx-lock}, whose caller holds the lock. */
    @Upstream("util_srx_close")
    void closeUnderLock() {
        freeEntries();
        heap.free(address());
    }

    private void freeEntries() {
        while (!efa.dlist.isEmpty(at(POSTED))) {
            entries.free(efa.dlist.popFront(at(POSTED), NODE));
        }
        while (!efa.dlist.isEmpty(at(UNEXPECTED))) {
            long entry = efa.dlist.popFront(at(UNEXPECTED), NODE);
            discard(packetOf(entry).ope());
            entries.free(entry);
        }
        cq.release();
        entries.destroy();
    }

    @Upstream(value = "efa_rdm_srx_discard", file = "prov/efa/src/rdm/efa_rdm_srx.c")
    private void discard(Ope rxe) {
        new Pke(efa, rxe.get(Ope.UNEXP_PKT)).releaseRx();
        rxe.set(Ope.UNEXP_PKT, 0);
        rxe.rxeReleaseInternal();
    }

    private Pke packetOf(long entry) {
        return new Pke(efa, heap.read(entry, PACKET));
    }
}
