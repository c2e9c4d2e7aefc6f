package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.BaseEp;
import epsim.models.internal.libfabric.efa.EfaAh;
import epsim.models.internal.libfabric.efa.EfaAv;
import epsim.models.internal.libfabric.efa.device.MemoryKeys;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.QueuePair;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.Segment;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.function.ObjLongConsumer;

/** Posting: each operation becomes one request of the device, under the endpoint's lock. */
@Upstream(file = "prov/efa/src/efa_msg.c")
final class DirectPost {
    private DirectPost() {}

    /** The device does not look at a receive's address, so any sender's message may fill it. */
    @Upstream("efa_post_recv")
    static int receive(DirectEp ep, Transfer transfer) {
        return post(ep, transfer, Counter.Event.RECEIVE, (pair, id) -> pair.postReceive(id, memoryOf(transfer)));
    }

    @Upstream("efa_post_send")
    static int send(DirectEp ep, Transfer transfer) {
        return post(ep, transfer, Counter.Event.SEND, (pair, id) -> {
            boolean inline = transfer.length() <= DirectEp.INLINE_BYTES;
            if (inline && transfer.length() > 0) {
                ep.efa.heap.readRange(transfer.buffer(), transfer.length());
            }
            Message message = Message.datagram(transfer.length());
            pair.postSend(id, peerOf(ep, transfer), message, inline ? Segment.NONE : memoryOf(transfer));
        });
    }

    @Upstream(value = "efa_rma_post_read", file = "prov/efa/src/efa_rma.c")
    static int read(DirectEp ep, Transfer transfer) {
        return post(
                ep,
                transfer,
                Counter.Event.READ,
                (pair, id) -> pair.postRead(id, peerOf(ep, transfer), memoryOf(transfer)));
    }

    @Upstream(value = "efa_rma_post_write", file = "prov/efa/src/efa_rma.c")
    static int write(DirectEp ep, Transfer transfer, boolean immediate) {
        return post(
                ep,
                transfer,
                Counter.Event.WRITE,
                (pair, id) -> pair.postWrite(id, peerOf(ep, transfer), memoryOf(transfer), immediate));
    }

    /** What the four functions have in common. */
    private static int post(DirectEp ep, Transfer transfer, Counter.Event kind, ObjLongConsumer<QueuePair> request) {
        DataPath.Side side = kind == Counter.Event.RECEIVE ? DataPath.Side.RECEIVE : DataPath.Side.SEND;
        QueuePair pair = BaseEp.qp(ep);
        OfiLock cqLock = ep.fabric.has(EfaDirectFix.DIRECT_POSTS_LOCKED)
                ? ep.boundCq(side == DataPath.Side.SEND, DirectCq.class).epListLock()
                : OfiLock.NONE;
        cqLock.lock();
        ep.lock().lock();
        long context = EfaContext.fill(ep.efa.heap, transfer, kind);
        long wrId = ep.fabric.tracksOpes() && context != 0 ? DirectOpe.alloc(ep, context) : context;
        long id = wrId == 0 && context != 0 ? DataPath.FULL : ep.dataPath.take(side, wrId);
        boolean posted = id != DataPath.FULL;
        if (posted) {
            request.accept(pair, id);
        }
        // A refused send, write or read gives back its record, and until 06478df0c so does one that succeeds.
        // A refused receive never does.
        if (side == DataPath.Side.SEND
                && ep.fabric.has(EfaDirectFix.FAILED_POST_RELEASES_OPE)
                && !(posted && ep.fabric.has(EfaDirectFix.POSTED_OPE_STAYS))) {
            DirectOpe.release(ep, wrId);
        }
        ep.lock().unlock();
        cqLock.unlock();
        return posted ? 0 : Errno.EAGAIN.result();
    }

    /** Every buffer counts as registered, as it is in an application that has asked for {@code FI_MR_LOCAL}. */
    private static Segment memoryOf(Transfer transfer) {
        return new Segment(transfer.buffer(), transfer.length(), MemoryKeys.NONE);
    }

    private static RemoteAddress peerOf(DirectEp ep, Transfer transfer) {
        Heap heap = ep.efa.heap;
        long conn = ep.connOf(transfer.address());
        heap.read(heap.read(conn, EfaAv.AH), EfaAh.AHN);
        return heap.attached(conn, RemoteAddress.class);
    }
}
