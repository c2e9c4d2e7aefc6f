package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;

/** Puts a peer's requests back in the order in which it sent them, and matches each with a receive. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
final class Requests {
    private Requests() {}

    @Upstream("efa_rdm_pke_handle_rtm_rta_recv")
    static void arrive(Packet packet) {
        EfaPeer peer = packet.peer();
        if (packet.get(Packet.NUMBER) != peer.get(EfaPeer.EXPECTED_MESSAGE)) {
            packet.setAside(Packet.Source.OUT_OF_ORDER).link(peer.at(EfaPeer.REORDER_BUFFER), 0);
            return;
        }
        process(packet);
        processPending(peer);
    }

    @Upstream(value = "efa_rdm_peer_proc_pending_items_in_robuf", file = "prov/efa/src/rdm/efa_rdm_peer.c")
    private static void processPending(EfaPeer peer) {
        Efa efa = peer.efa;
        while (true) {
            long expected = peer.add(EfaPeer.EXPECTED_MESSAGE, 1);
            long next = efa.dlist.findFirstMatch(
                    peer.at(EfaPeer.REORDER_BUFFER),
                    Packet.ENTRY,
                    waiting -> efa.heap.read(waiting, Packet.NUMBER) == expected);
            if (next == 0) {
                return;
            }
            Packet packet = new Packet(efa, next);
            packet.unlink(0);
            process(packet);
        }
    }

    private static void process(Packet packet) {
        if (packet.tag().isPresent()) {
            processTagged(packet);
        } else {
            processUntagged(packet);
        }
    }

    @Upstream("efa_rdm_pke_proc_tagrtm")
    private static void processTagged(Packet packet) {
        matchOrQueue(packet);
    }

    @Upstream("efa_rdm_pke_proc_msgrtm")
    private static void processUntagged(Packet packet) {
        matchOrQueue(packet);
    }

    private static void matchOrQueue(Packet packet) {
        EfaEndpoint ep = packet.endpoint();
        ReceiveContext context = ep.receiveContext();
        long posted = context.takePosted(packet);
        Op rxe = Op.allocRxe(ep, packet.peer());
        if (rxe == null) {
            throw ep.efa.abort("it has no rxe for a message");
        }
        rxe.set(Op.TOTAL_LENGTH, packet.get(Packet.TOTAL_LENGTH));
        if (posted != 0) {
            context.assign(posted, rxe);
            processMatched(packet, rxe);
            return;
        }
        Packet waiting = packet.setAside(Packet.Source.UNEXPECTED);
        waiting.set(Packet.OP, rxe.address());
        rxe.set(Op.STATE, Op.STATE_UNEXPECTED);
        rxe.set(Op.UNEXPECTED_PACKET, waiting.address());
        rxe.set(Op.SRX_ENTRY, context.queueUnexpected(waiting));
    }

    @Upstream("efa_rdm_pke_proc_matched_rtm")
    static void processMatched(Packet packet, Op rxe) {
        if (packet.type() == Message.Type.EAGER_RTM) {
            Arrivals.copyPayload(packet, rxe);
            return;
        }
        rxe.set(Op.TX_ID, packet.get(Packet.SEND_ID));
        rxe.add(Op.BYTES_RECEIVED, packet.get(Packet.LENGTH));
        Arrivals.copyPayload(packet, rxe);
        rxe.set(Op.STATE, Op.STATE_RECEIVE);
        Posting.clearToSendOrQueue(rxe);
    }
}
