package epsim.models.internal.libfabric.rxm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter.Event;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.UtilRxEntry;

/**
 * Segmentation and reassembly (SAR) of a peer's message, from 2.0. The first segment is matched. Until the last has come
 * the message is on a list of its connection, and until it has a receive its segments stay in their buffers. The caller
 * holds the endpoint's lock.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmSar {
    private static final Struct PROTO_INFO = Struct.named("rxm_proto_info");
    private static final Field ENTRY = PROTO_INFO.listNode("sar.entry");
    private static final Field PKT_LIST = PROTO_INFO.field("sar.pkt_list", Slist.SIZE);
    private static final Field RX_ENTRY = PROTO_INFO.field("sar.rx_entry");
    private static final Field TOTAL_RECV_LEN = PROTO_INFO.field("sar.total_recv_len");

    /** Only {@code close-fails-segments} has it: the rest of the message will never come. */
    private static final Field CUT = PROTO_INFO.field("sar.cut");

    static final long PROTO_INFO_SIZE = PROTO_INFO.size();

    private static final Field SRX = Struct.named("fi_peer_rx_entry").field("srx");
    private static final Field OWNER_OPS = Struct.named("fid_peer_srx").fieldAt("owner_ops", 80, Long.BYTES);
    private static final Field FREE_ENTRY = Struct.named("fi_ops_srx_owner").fieldAt("free_entry", 48, Long.BYTES);

    private final RxmEp ep;
    private final Heap heap;
    private final Dlist dlist;

    RxmSar(RxmEp ep) {
        this.ep = ep;
        heap = ep.domain.sim().heap();
        dlist = new Dlist(heap);
    }

    /**
     * A segment that continues no message is taken for the first of one, or with 061f7bb48 is held unless it says that it
     * is. Returns 0 or a negative error.
     */
    @Upstream("rxm_sar_handle_segment")
    int handleSegment(RxmBuffer buffer) {
        if (!ep.connections.identify(buffer)) {
            return Errno.EOTHER.result();
        }
        // A sender writes all segments of a message before the next, so the model needs no message id.
        long head = buffer.connection().at(RdmConn.DEFERRED_SAR_MSGS);
        if (dlist.isEmpty(head)) {
            if (ep.version.has(RxmFix.RXM_CLOSE_DRAINS_SEGMENTS)
                    && buffer.packet().type() != RxmPacket.Type.FIRST_SEGMENT) {
                deferSarProto(buffer);
                return 0;
            }
            return ep.receives().onMessage(buffer);
        }
        long info = dlist.first(head, ENTRY);
        buffer.set(RxmBuffer.PEER_ENTRY, heap.read(info, RX_ENTRY));
        buffer.set(RxmBuffer.PROTO_INFO, info);
        if (ep.version.has(RxmFix.DISCARD_SEGMENTS_ONCE) && heap.read(info, RX_ENTRY) == 0) {
            dropSegment(buffer, info);
        } else {
            handleSegData(buffer);
        }
        return 0;
    }

    /** Upstream waits for the first segment. Over one connection that has come already, so these are never received. */
    @Upstream("rxm_defer_sar_proto")
    private void deferSarProto(RxmBuffer buffer) {
        buffer.set(RxmBuffer.PEER_ENTRY, 0);
        initSarProto(buffer);
        hold(buffer, buffer.get(RxmBuffer.PROTO_INFO));
    }

    /** Upstream follows NULL if the pool cannot grow. The model tries again. */
    @Upstream("rxm_init_sar_proto")
    void initSarProto(RxmBuffer buffer) {
        long info;
        do {
            info = ep.pools().protoInfoPool().alloc();
        } while (info == 0);
        heap.write(info, TOTAL_RECV_LEN, 0);
        heap.write(info, CUT, 0);
        heap.write(info, RX_ENTRY, buffer.get(RxmBuffer.PEER_ENTRY));
        dlist.insertTail(info, ENTRY, buffer.connection().at(RdmConn.DEFERRED_SAR_MSGS));
        heap.fill(PKT_LIST.in(info), Slist.SIZE, 0);
        UtilRxEntry entry = entryOf(info);
        if (entry.address() != 0 && isWaiting(entry)) {
            segmentsOf(info).insertTail(buffer.address());
        }
        buffer.set(RxmBuffer.PROTO_INFO, info);
    }

    @Upstream("rxm_handle_seg_data")
    void handleSegData(RxmBuffer buffer) {
        long info = buffer.get(RxmBuffer.PROTO_INFO);
        if (segmentsOf(info).isEmpty()) {
            processSegData(buffer);
        } else {
            hold(buffer, info);
        }
    }

    private void hold(RxmBuffer buffer, long info) {
        segmentsOf(info).insertTail(buffer.address());
        if (ep.version.has(RxmFix.RXM_SEGMENTS_REPLACE_BUFFERS)) {
            ep.pools().replaceRxBuf(buffer);
        }
        if (isLast(buffer)) {
            unlink(info);
        }
    }

    /** Takes a waiting message off its connection's list. With 061f7bb48 its end does so again, which must be harmless. */
    private void unlink(long info) {
        if (ep.version.has(RxmFix.RXM_CLOSE_DRAINS_SEGMENTS)) {
            dlist.removeInit(info, ENTRY);
        } else {
            dlist.remove(info, ENTRY);
        }
    }

    /** The message ends with its last segment, or with the first that does not fit. Says whether it has ended. */
    @CanIgnoreReturnValue
    @Upstream("rxm_process_seg_data")
    private boolean processSegData(RxmBuffer buffer) {
        long info = buffer.get(RxmBuffer.PROTO_INFO);
        UtilRxEntry entry = new UtilRxEntry(heap, buffer.get(RxmBuffer.PEER_ENTRY));
        long offset = heap.read(info, TOTAL_RECV_LEN);
        long segment = buffer.packet().payload();
        long copied = Math.min(segment, entry.get(UtilRxEntry.IOV_LEN) - offset);
        BufferContents.copyIn(heap, entry.get(UtilRxEntry.IOV_BASE), offset, copied, BufferContents.STREAM);
        heap.write(info, TOTAL_RECV_LEN, offset + copied);
        if (!isLast(buffer) && copied == segment) {
            ep.pools().freeRxBuf(buffer);
            return false;
        }
        if (!isWaiting(entry)) {
            dlist.remove(info, ENTRY);
        }
        ep.pools().protoInfoPool().free(info);
        RxmSrx.assign(entry, buffer).set(RxmBuffer.IOV_LEN, offset + copied);
        ep.receives().finish(buffer);
        return true;
    }

    /** Gives the segments that have waited to their receive. Before 061f7bb48 it goes on after the message has ended. */
    @Upstream("rxm_handle_unexp_sar")
    int handleUnexpSar(UtilRxEntry entry, RxmBuffer first) {
        long info = first.get(RxmBuffer.PROTO_INFO);
        if (ep.version.has(RxmFix.RXM_CLOSE_DRAINS_SEGMENTS)) {
            if (!drainPktList(info, entry) && heap.read(info, CUT) != 0) {
                failReceive(info);
            }
            return 0;
        }
        while (!segmentsOf(info).isEmpty()) {
            processSegData(new RxmBuffer(heap, segmentsOf(info).removeHead()));
        }
        entry.set(UtilRxEntry.PEER_CONTEXT, 0);
        return 0;
    }

    /** Says whether the message has ended. */
    @Upstream("rxm_sar_drain_pkt_list")
    private boolean drainPktList(long info, UtilRxEntry entry) {
        entry.set(UtilRxEntry.PEER_CONTEXT, 0);
        boolean ended = false;
        while (!ended && !segmentsOf(info).isEmpty()) {
            ended = processSegData(new RxmBuffer(heap, segmentsOf(info).removeHead()));
        }
        return ended;
    }

    /** The part of {@code rxm_discard} for a segmented message. Upstream frees it even if more segments are to come. */
    void discardSegments(RxmBuffer first) {
        long info = first.get(RxmBuffer.PROTO_INFO);
        boolean ended = freeSegments(info) || heap.read(info, CUT) != 0;
        if (ended || !ep.version.has(RxmFix.DISCARD_SEGMENTS_ONCE)) {
            ep.pools().protoInfoPool().free(info);
        } else {
            heap.write(info, RX_ENTRY, 0);
        }
    }

    /** Part of {@code discard-segments-once}: the rest of a message that was discarded. */
    private void dropSegment(RxmBuffer buffer, long info) {
        if (isLast(buffer)) {
            dlist.remove(info, ENTRY);
            ep.pools().protoInfoPool().free(info);
        }
        ep.pools().freeRxBuf(buffer);
    }

    /** The part of {@code rxm_close_conn} that drops the messages whose last segment has not come. */
    void dropUnfinished(RdmConn connection) {
        long head = connection.at(RdmConn.DEFERRED_SAR_MSGS);
        while (!dlist.isEmpty(head)) {
            long info = dlist.first(head, ENTRY);
            if (ep.version.has(RxmFix.RXM_CLOSE_DRAINS_SEGMENTS)) {
                UtilRxEntry entry = entryOf(info);
                freeSegments(info);
                dlist.remove(info, ENTRY);
                ep.pools().protoInfoPool().free(info);
                if (entry.address() != 0 && isWaiting(entry)) {
                    srx().freeEntry(entry);
                }
            } else {
                // The list holds rxm_proto_info, and this code takes its first node for a fi_peer_rx_entry.
                long ownerOps = heap.read(heap.read(info, SRX), OWNER_OPS);
                heap.attached(heap.read(ownerOps, FREE_ENTRY), Runnable.class).run();
            }
        }
    }

    /** All of {@code close-fails-segments}. A message that has no receive yet fails when it gets one. */
    void failUnfinished(RdmConn connection) {
        long head = connection.at(RdmConn.DEFERRED_SAR_MSGS);
        while (!dlist.isEmpty(head)) {
            long info = dlist.first(head, ENTRY);
            unlink(info);
            if (heap.read(info, RX_ENTRY) == 0) {
                ep.pools().protoInfoPool().free(info);
            } else if (isWaiting(entryOf(info))) {
                heap.write(info, CUT, 1);
            } else {
                failReceive(info);
            }
        }
    }

    private void failReceive(long info) {
        UtilRxEntry entry = entryOf(info);
        boolean more = entry.get(UtilRxEntry.OWNER_CONTEXT) != 0;
        ep.reports.writeError(Event.RECEIVE, entry.get(UtilRxEntry.CONTEXT), 0, Errno.ECANCELED, more);
        srx().freeEntry(entry);
        ep.pools().protoInfoPool().free(info);
    }

    /** Says whether the last segment was among them. */
    @CanIgnoreReturnValue
    private boolean freeSegments(long info) {
        boolean last = false;
        while (!segmentsOf(info).isEmpty()) {
            RxmBuffer segment = new RxmBuffer(heap, segmentsOf(info).removeHead());
            last = isLast(segment);
            ep.pools().freeRxBuf(segment);
        }
        return last;
    }

    private Slist segmentsOf(long info) {
        return new Slist(ep.domain.sim(), PKT_LIST.in(info), RxmBuffer.UNEXP_ENTRY);
    }

    private UtilRxEntry entryOf(long info) {
        return new UtilRxEntry(heap, heap.read(info, RX_ENTRY));
    }

    private RxmSrx srx() {
        return (RxmSrx) ep.receives();
    }

    /** Whether the message has no receive yet. */
    private static boolean isWaiting(UtilRxEntry entry) {
        return entry.get(UtilRxEntry.PEER_CONTEXT) != 0;
    }

    private static boolean isLast(RxmBuffer buffer) {
        return buffer.packet().type() == RxmPacket.Type.LAST_SEGMENT;
    }
}
