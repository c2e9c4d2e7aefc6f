package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Status;

/** What becomes of a packet, and of its op, once the device has sent it or given up. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
final class SendCompletions {
    private SendCompletions() {}

    @Upstream("efa_rdm_pke_handle_send_completion")
    static void handleSuccess(Packet packet) {
        EfaEndpoint ep = packet.endpoint();
        boolean countsFirst = ep.efa.has(EfaFix.COUNT_BEFORE_COMPLETION);
        if (countsFirst) {
            record(ep, packet);
        }
        if (packet.get(Packet.PEER) != 0) {
            switch (packet.type()) {
                case HANDSHAKE -> packet.op().releaseTxe();
                case CTS -> ctsSent(packet);
                case CTSDATA -> dataSent(packet);
                case EAGER_RTM -> eagerSent(packet);
                case LONGCTS_RTM -> requestSent(packet);
            }
        }
        if (!countsFirst) {
            record(ep, packet);
        }
        packet.releaseTx();
    }

    @Upstream(value = "efa_rdm_pke_handle_cts_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void ctsSent(Packet packet) {
        if (packet.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS)) {
            OpEndings.releaseOnceDrained(packet.op());
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_ctsdata_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void dataSent(Packet packet) {
        countAcknowledged(packet);
    }

    @Upstream(value = "efa_rdm_pke_handle_eager_rtm_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
    private static void eagerSent(Packet packet) {
        OpEndings.completeSend(packet.op());
    }

    @Upstream(value = "efa_rdm_pke_handle_longcts_rtm_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
    private static void requestSent(Packet packet) {
        countAcknowledged(packet);
    }

    private static void countAcknowledged(Packet packet) {
        Op txe = packet.op();
        if (txe.add(Op.BYTES_ACKED, packet.get(Packet.LENGTH)) == txe.get(Op.TOTAL_LENGTH)) {
            OpEndings.completeSend(txe);
        }
    }

    @Upstream("efa_rdm_pke_handle_tx_error")
    static void handleError(Packet packet, Status status) {
        EfaEndpoint ep = packet.endpoint();
        record(ep, packet);
        if (packet.get(Packet.PEER) == 0) {
            packet.releaseTx();
            return;
        }
        Op op = packet.op();
        boolean refused = status == Status.RECEIVER_NOT_READY;
        long type = op.get(Op.TYPE);
        if (type == Op.TXE) {
            handleTxeError(ep, op, packet, refused);
        } else if (type != Op.RXE) {
            throw ep.efa.abort("a failed packet's op is neither a send nor a receive");
        } else if (refused) {
            Posting.queueRefused(ep, packet);
        } else {
            OpEndings.failReceive(op, Errno.ECONNABORTED);
            packet.releaseTx();
        }
    }

    private static void handleTxeError(EfaEndpoint ep, Op txe, Packet packet, boolean refused) {
        if (packet.type() == Message.Type.HANDSHAKE) {
            if (refused) {
                packet.peer().queueHandshake(ep);
            }
            packet.releaseTx();
            txe.releaseTxe();
        } else if (!refused) {
            OpEndings.failSend(txe, Errno.ECONNABORTED);
            packet.releaseTx();
        } else if (ep.domain().attributes().resourceManagement()) {
            Posting.queueRefused(ep, packet);
        } else {
            if (!txe.hasAny(Op.FLAGS, Op.WROTE_RNR_ERROR)) {
                txe.setBits(Op.FLAGS, Op.WROTE_RNR_ERROR);
                OpEndings.failSend(txe, Errno.ENORX);
            }
            packet.releaseTx();
            if (txe.get(Op.OUTSTANDING) == 0) {
                txe.releaseTxe();
            }
        }
    }

    @Upstream(value = "efa_rdm_ep_record_tx_op_completed", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static void record(EfaEndpoint ep, Packet packet) {
        Op op = packet.op();
        if (packet.get(Packet.PEER) != 0) {
            packet.unlink(Packet.IN_OUTSTANDING_PACKETS);
        }
        ep.add(EfaEndpoint.OUTSTANDING, -1);
        if (op.address() != 0) {
            op.add(Op.OUTSTANDING, -1);
        }
    }
}
