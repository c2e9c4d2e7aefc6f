package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;

/** Handles the packets that a peer has sent. An id in a header is an index into the pool of ops, and is not checked. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
final class Arrivals {
    private Arrivals() {}

    @Upstream(value = "efa_rdm_pke_proc_received", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    static void process(Packet packet) {
        switch (packet.type()) {
            case HANDSHAKE -> handshake(packet);
            case CTS -> clearToSend(packet);
            case CTSDATA -> data(packet);
            case EAGER_RTM, LONGCTS_RTM -> Requests.arrive(packet);
        }
    }

    @Upstream("efa_rdm_pke_handle_handshake_recv")
    private static void handshake(Packet packet) {
        packet.peer().setBits(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_RECEIVED);
        packet.releaseRx();
    }

    @Upstream("efa_rdm_pke_handle_cts_recv")
    private static void clearToSend(Packet packet) {
        EfaEndpoint ep = packet.endpoint();
        Op txe = new Op(ep.efa, ep.pools.ops().slotAt((int) packet.get(Packet.SEND_ID)));
        txe.set(Op.RX_ID, packet.get(Packet.RECEIVE_ID));
        txe.set(Op.WINDOW, packet.get(Packet.LENGTH));
        packet.releaseRx();
        if (txe.get(Op.STATE) != Op.STATE_SEND) {
            ep.efa.sim.note(() -> "CTS: " + txe + " enters state SEND");
            txe.set(Op.STATE, Op.STATE_SEND);
            ep.efa.dlist.insertTail(txe.address(), Op.ENTRY, ep.work().longSends());
            Progress.enqueue(ep);
        }
    }

    @Upstream("efa_rdm_pke_handle_ctsdata_recv")
    private static void data(Packet packet) {
        EfaEndpoint ep = packet.endpoint();
        processData(packet, new Op(ep.efa, ep.pools.ops().slotAt((int) packet.get(Packet.RECEIVE_ID))));
    }

    @Upstream("efa_rdm_pke_proc_ctsdata")
    private static void processData(Packet packet, Op rxe) {
        long length = packet.get(Packet.LENGTH);
        boolean isLast = rxe.add(Op.BYTES_RECEIVED, length) == rxe.get(Op.TOTAL_LENGTH);
        rxe.add(Op.WINDOW, -length);
        copyPayload(packet, rxe);
        if (!isLast && rxe.get(Op.WINDOW) == 0) {
            Posting.clearToSendOrQueue(rxe);
        }
    }

    /** Copies what fits into the application's buffer, and releases the packet. */
    @Upstream(value = "efa_rdm_pke_copy_payload_to_ope", file = "prov/efa/src/rdm/efa_rdm_pke_utils.c")
    static void copyPayload(Packet packet, Op rxe) {
        long offset = packet.get(Packet.OFFSET);
        long fits = Math.min(packet.get(Packet.LENGTH), rxe.get(Op.BUFFER_LENGTH) - offset);
        if (fits > 0) {
            rxe.efa.heap.fill(rxe.get(Op.BUFFER) + offset, fits, 0);
        }
        countCopied(packet, rxe);
    }

    @Upstream(value = "efa_rdm_pke_handle_data_copied", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void countCopied(Packet packet, Op rxe) {
        long copied = rxe.add(Op.BYTES_COPIED, packet.get(Packet.LENGTH));
        packet.releaseRx();
        if (copied == rxe.get(Op.TOTAL_LENGTH)) {
            OpEndings.completeReceive(rxe);
        }
    }
}
