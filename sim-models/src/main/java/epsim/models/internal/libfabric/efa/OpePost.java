package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.WireSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds the packets of an ope and posts them. A result is 0 or a negative error, mostly {@code -FI_EAGAIN}. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class OpePost {
    static final int AGAIN = Errno.EAGAIN.result();

    private OpePost() {}

    /** Posts a request, a reply, or as much of a window of data as the queue has room for. */
    @CanIgnoreReturnValue
    @Upstream("efa_rdm_ope_post_send")
    static int postSend(Ope ope, Message.Type type) {
        EfaRdmEp ep = ope.endpoint();
        long room = ep.efa.settings.transmitQueue()
                - ep.get(EfaRdmEp.OUTSTANDING_TX_OPS)
                - ep.get(EfaRdmEp.RNR_QUEUED_PKT_CNT);
        if (room <= 0) {
            return AGAIN;
        }
        if (type == Message.Type.LONGREAD_RTM && !ope.tryFillDesc()) {
            // efa_rdm_ope_post_send_fallback: the peer cannot read a buffer that is not registered.
            postSendOrQueue(ope, Message.Type.LONGCTS_RTM);
            return 0;
        }
        List<Message> messages = messagesOf(ope, type, room);
        if (messages.size() > room) {
            return AGAIN;
        }
        List<Pke> packets = new ArrayList<>(messages.size());
        for (Message message : messages) {
            Pke pke = prepare(ep, ope, message);
            if (pke == null) {
                packets.forEach(Pke::releaseTx);
                return AGAIN;
            }
            packets.add(pke);
        }
        for (Pke pke : packets) {
            PkePost.sendv(pke);
            handleSent(ope, pke);
        }
        ope.peer().setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.REQ_SENT);
        return 0;
    }

    @Upstream("efa_rdm_ope_post_send_or_queue")
    @SuppressWarnings("EnumOrdinal")
    static void postSendOrQueue(Ope ope, Message.Type type) {
        if (postSend(ope, type) == AGAIN) {
            ope.set(Ope.QUEUED_CTRL_TYPE, type.ordinal());
            ope.enqueue(Ope.QUEUED_CTRL);
        }
    }

    private static List<Message> messagesOf(Ope ope, Message.Type type, long room) {
        WireSettings network = ope.efa.settings.network();
        int own = (int) ope.get(ope.isTxe() ? Ope.TX_ID : Ope.RX_ID);
        long total = ope.get(Ope.TOTAL_LEN);
        if (type.isRequest()) {
            OptionalLong tag =
                    ope.get(Ope.OP) == Ope.OP_TAGGED ? OptionalLong.of(ope.get(Ope.TAG)) : OptionalLong.empty();
            int flags = (int) ope.get(Ope.FI_FLAGS) & (Message.REMOTE_DATA | Message.DELIVERY_COMPLETE);
            return network.packetsOf(Message.request(type, flags, own, (int) ope.get(Ope.MSG_ID), total, tag));
        }
        int other = (int) ope.get(ope.isTxe() ? Ope.RX_ID : Ope.TX_ID);
        return switch (type) {
            case CTSDATA -> {
                long start = ope.get(Ope.BYTES_SENT);
                yield network.split(Message.reply(type, 0, other, 0, 0), start, start + ope.get(Ope.WINDOW), room);
            }
            case READRSP -> List.of(Message.reply(type, own, other, 0, Math.min(total, network.packetSize())));
            case CTS -> {
                long left = total - ope.get(Ope.BYTES_RECEIVED);
                yield List.of(Message.reply(type, other, own, 0, Math.min(left, network.window())));
            }
            default -> List.of(Message.reply(type, other, own, 0, 0));
        };
    }

    /** A packet of the ope with this header, or null if the pool has none. */
    static @Nullable Pke prepare(EfaRdmEp ep, Ope ope, Message message) {
        Pke pke = Pke.alloc(ep, Pke.AllocType.EFA_TX_POOL);
        if (pke != null) {
            fillData(pke, ope, message);
        }
        return pke;
    }

    @Upstream(value = "efa_rdm_pke_fill_data", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void fillData(Pke pke, Ope ope, Message message) {
        pke.set(Pke.OPE, ope.address());
        pke.set(Pke.PEER, ope.peer().address());
        pke.write(message);
        if (!message.type().containsData()) {
            return;
        }
        if ((message.flags() & Message.DELIVERY_COMPLETE) != 0) {
            ope.setBits(Ope.INTERNAL_FLAGS, Ope.DELIVERY_COMPLETE_REQUESTED);
        } else if (message.type() == Message.Type.CTSDATA && ope.has(Ope.DELIVERY_COMPLETE_REQUESTED)) {
            pke.setBits(Pke.FLAGS, Pke.DC_LONGCTS_DATA);
        }
        if (message.length() > 0) {
            initPayloadFromOpe(ope, message);
        }
    }

    @Upstream(value = "efa_rdm_pke_init_payload_from_ope", file = "prov/efa/src/rdm/efa_rdm_pke_utils.c")
    private static void initPayloadFromOpe(Ope ope, Message message) {
        RemoteAccess target = ope.target();
        if (target == null) {
            ope.efa.heap.readRange(ope.get(Ope.IOV_BASE) + message.offset(), message.length());
        } else if (ope.efa.heap.read(ope.get(Ope.DESC), EfaMr.IBV_MR) != 0) {
            // The device reads the region itself, and only while it is registered.
            target.copy(message.offset(), message.length());
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_sent", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void handleSent(Ope ope, Pke pke) {
        long length = pke.get(Pke.SEG_LENGTH);
        Message.Type type = pke.type();
        switch (type) {
            case CTS, RTR -> ope.set(Ope.WINDOW, length);
            case LONGCTS_RTM, LONGCTS_RTW, MEDIUM_RTM -> ope.add(Ope.BYTES_SENT, length);
            case LONGREAD_RTM -> ope.endpoint().rdmDomain().countReadMessages(1);
            case CTSDATA, READRSP -> {
                long sent = ope.add(Ope.BYTES_SENT, length);
                ope.add(Ope.WINDOW, -length);
                if (type == Message.Type.READRSP && sent < ope.get(Ope.TOTAL_LEN)) {
                    ope.joinLongctsList();
                }
            }
            default -> {}
        }
    }
}
