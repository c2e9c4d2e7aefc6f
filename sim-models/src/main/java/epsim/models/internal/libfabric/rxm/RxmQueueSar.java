package epsim.models.internal.libfabric.rxm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.RdmConn;

/**
 * The reassembly of a segmented message before 2.0. Its state is in the receive, which is on a list of the connection
 * from the first segment to the last. A segment that has no receive waits as a message of its own. The caller holds the
 * endpoint's lock.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmQueueSar {
    private static final Struct RECEIVE = Struct.named("rxm_recv_entry");
    private static final Field ENTRY = RECEIVE.listNode("entry");
    private static final Field SAR_ENTRY = RECEIVE.listNode("sar.entry");
    private static final Field MSG_ID = RECEIVE.field("sar.msg_id");
    private static final Field TOTAL_RECV_LEN = RECEIVE.field("sar.total_recv_len");
    private static final Field CONTEXT = RECEIVE.field("context");
    private static final Field IOV_BASE = RECEIVE.field("iov_base");
    private static final Field IOV_LEN = RECEIVE.field("iov_len");
    private static final Field MORE = RECEIVE.field("flags");

    /** {@code RXM_SAR_RX_INIT}. */
    private static final long NO_MESSAGE = -1;

    private final RxmEp ep;
    private final Heap heap;
    private final Dlist dlist;

    RxmQueueSar(RxmEp ep) {
        this.ep = ep;
        heap = ep.domain.sim().heap();
        dlist = new Dlist(heap);
    }

    /** Returns 0 or a negative error. */
    @Upstream("rxm_sar_handle_segment")
    int handleSegment(RxmBuffer buffer) {
        if (!ep.connections.identify(buffer)) {
            return Errno.EOTHER.result();
        }
        long receive = receiveOf(buffer);
        if (receive == 0) {
            return ep.receives().onMessage(buffer);
        }
        processSegData(buffer, receive);
        return 0;
    }

    /** Gives a segment that has waited to the receive that its message has by now, and says whether the message goes on. */
    boolean next(RxmBuffer buffer) {
        return processSegData(buffer, receiveOf(buffer));
    }

    private long receiveOf(RxmBuffer buffer) {
        long id = buffer.packet().messageId();
        return dlist.findFirstMatch(
                buffer.connection().at(RdmConn.DEFERRED_SAR_MSGS), SAR_ENTRY, each -> heap.read(each, MSG_ID) == id);
    }

    /**
     * Starts a message with the segment that has matched, and says whether that was not its end. The entry stands for one
     * that has never been used, so a node of it that has never been on a list holds NULL.
     */
    @CanIgnoreReturnValue
    boolean start(RxmBuffer buffer, boolean wasPosted) {
        // It comes from a pool, and so cannot leak.
        long receive = heap.global(RECEIVE.size(), "rxm_recv_entry");
        if (wasPosted) {
            dlist.initNode(receive, ENTRY);
        }
        heap.write(receive, MSG_ID, NO_MESSAGE);
        heap.write(receive, CONTEXT, buffer.get(RxmBuffer.APP_CONTEXT));
        heap.write(receive, IOV_BASE, buffer.get(RxmBuffer.IOV_BASE));
        heap.write(receive, IOV_LEN, buffer.get(RxmBuffer.IOV_LEN));
        heap.write(receive, MORE, buffer.get(RxmBuffer.MORE));
        return processSegData(buffer, receive);
    }

    /** The message ends with its last segment, or with the first that does not fit. Says whether it goes on. */
    @CanIgnoreReturnValue
    @Upstream("rxm_process_seg_data")
    private boolean processSegData(RxmBuffer buffer, long receive) {
        RxmPacket segment = buffer.packet();
        long offset = heap.read(receive, TOTAL_RECV_LEN);
        long copied = Math.min(segment.payload(), heap.read(receive, IOV_LEN) - offset);
        BufferContents.copyIn(heap, heap.read(receive, IOV_BASE), offset, copied, BufferContents.STREAM);
        heap.write(receive, TOTAL_RECV_LEN, offset + copied);
        if (segment.type() == RxmPacket.Type.LAST_SEGMENT || copied != segment.payload()) {
            dlist.remove(receive, SAR_ENTRY);
            buffer.set(RxmBuffer.APP_CONTEXT, heap.read(receive, CONTEXT));
            buffer.set(RxmBuffer.IOV_LEN, offset + copied);
            buffer.set(RxmBuffer.MORE, heap.read(receive, MORE));
            ep.receives().finish(buffer);
            return false;
        }
        if (heap.read(receive, MSG_ID) == NO_MESSAGE) {
            heap.write(receive, MSG_ID, segment.messageId());
            dlist.insertTail(receive, SAR_ENTRY, buffer.connection().at(RdmConn.DEFERRED_SAR_MSGS));
        }
        ep.pools().freeRxBuf(buffer);
        return true;
    }

    /** The part of {@code rxm_close_conn} that drops unfinished messages. It unlinks another node than this list's. */
    void dropUnfinished(RdmConn connection) {
        long head = connection.at(RdmConn.DEFERRED_SAR_MSGS);
        Loop loop = ep.domain.sim().loop();
        while (!dlist.isEmpty(head)) {
            loop.lap();
            dlist.remove(dlist.first(head, SAR_ENTRY), ENTRY);
        }
    }
}
