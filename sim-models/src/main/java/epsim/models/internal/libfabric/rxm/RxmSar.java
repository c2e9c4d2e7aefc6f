package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.RdmConn;

/**
 * Segmentation and reassembly (SAR) of a peer's message. The model has two segments, and matches the message at the
 * second. Between them the message is on a list of its connection. The caller holds the endpoint's lock.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
record RxmSar(Heap heap, RxmEp ep) {
    private static final Struct PROTO_INFO = Struct.named("rxm_proto_info");
    private static final Field ENTRY = PROTO_INFO.listNode("sar.entry");

    private static final Field SRX = Struct.named("fi_peer_rx_entry").field("srx");
    private static final Field OWNER_OPS = Struct.named("fid_peer_srx").fieldAt("owner_ops", 80, Long.BYTES);
    private static final Field FREE_ENTRY = Struct.named("fi_ops_srx_owner").fieldAt("free_entry", 48, Long.BYTES);

    @Upstream("rxm_init_sar_proto")
    void onFirstSegment(RxmBuffer buffer, RdmConn connection) {
        // It comes from a pool, and so cannot leak.
        long info = heap.global(PROTO_INFO.size(), "rxm_proto_info");
        new Dlist(heap).insertTail(info, ENTRY, connection.at(RdmConn.DEFERRED_SAR_MSGS));
        ep.pools().freeRxBuf(buffer);
    }

    @Upstream("rxm_handle_seg_data")
    void onLastSegment(RdmConn connection) {
        Dlist dlist = new Dlist(heap);
        if (!dlist.isEmpty(connection.at(RdmConn.DEFERRED_SAR_MSGS))) {
            dlist.popFront(connection.at(RdmConn.DEFERRED_SAR_MSGS), ENTRY);
        }
    }

    /** The part of {@code rxm_close_conn} that drops the messages whose last segment has not come. */
    void dropUnfinished(RdmConn connection) {
        Dlist dlist = new Dlist(heap);
        long head = connection.at(RdmConn.DEFERRED_SAR_MSGS);
        while (!dlist.isEmpty(head)) {
            if (ep.version.has(RxmFix.RXM_CLOSE_DRAINS_SEGMENTS)) {
                dlist.popFront(head, ENTRY);
            } else {
                // The list holds rxm_proto_info, and this code takes its first node for a fi_peer_rx_entry.
                long rxEntry = dlist.findFirstMatch(head, ENTRY, any -> true);
                long ownerOps = heap.read(heap.read(rxEntry, SRX), OWNER_OPS);
                heap.attached(heap.read(ownerOps, FREE_ENTRY), Runnable.class).run();
            }
        }
    }
}
