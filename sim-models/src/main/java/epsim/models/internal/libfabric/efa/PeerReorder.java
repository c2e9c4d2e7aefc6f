package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A peer's requests that have overtaken an earlier one. Those beyond the window wait on a list of their own. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_peer.c")
final class PeerReorder {
    private PeerReorder() {}

    /** Returns whether it has kept the packet, which is not the next. */
    @Upstream("efa_rdm_peer_reorder_msg")
    static boolean reorderMsg(EfaRdmPeer peer, Pke pke) {
        Efa efa = peer.efa;
        long ahead = pke.get(Pke.MSG_ID) - peer.get(EfaRdmPeer.EXP_MSG_ID);
        if (ahead == 0) {
            return false;
        }
        if (ahead < 0) {
            throw efa.abort("it has had a packet's message already");
        }
        if (ahead < efa.settings.reorderWindow()) {
            queueOrAppend(peer, pke);
        } else {
            Pke kept = efa.has(EfaFix.OVERFLOW_IS_COPIED) ? pke.cloneInto(Pke.AllocType.OOO_POOL) : pke;
            kept.link(peer.at(EfaRdmPeer.OVERFLOW_PKE_LIST), 0);
        }
        return true;
    }

    @Upstream("efa_rdm_peer_recvwin_queue_or_append_pke")
    private static void queueOrAppend(EfaRdmPeer peer, Pke pke) {
        Pke copy = pke.cloneInto(Pke.AllocType.OOO_POOL);
        peer.useReorderBuffer();
        Pke first = copy.type() == Message.Type.MEDIUM_RTM ? pending(peer, copy.get(Pke.MSG_ID)) : null;
        if (first == null) {
            copy.link(peer.at(EfaRdmPeer.ROBUF_PENDING), 0);
        } else {
            first.append(copy);
        }
    }

    private static @Nullable Pke pending(EfaRdmPeer peer, long id) {
        Efa efa = peer.efa;
        long found = efa.dlist.findFirstMatch(
                peer.at(EfaRdmPeer.ROBUF_PENDING), Pke.ENTRY, waiting -> efa.heap.read(waiting, Pke.MSG_ID) == id);
        return found == 0 ? null : new Pke(efa, found);
    }

    /** Moves on to the next id. */
    static void slide(EfaRdmPeer peer) {
        long expected = peer.add(EfaRdmPeer.EXP_MSG_ID, 1);
        peer.useReorderBuffer();
        if (expected % peer.efa.settings.reorderWindow() == 0) {
            moveOverflowPkeToRecvwin(peer, expected + peer.efa.settings.reorderWindow());
        }
    }

    @Upstream("efa_rdm_peer_move_overflow_pke_to_recvwin")
    private static void moveOverflowPkeToRecvwin(EfaRdmPeer peer, long end) {
        forEachOverflowing(peer, pke -> {
            if (pke.get(Pke.MSG_ID) < end) {
                pke.unlink(0);
                queueOrAppend(peer, pke);
            }
        });
    }

    static void forEachOverflowing(EfaRdmPeer peer, Consumer<Pke> body) {
        peer.efa.dlist.forEachSafe(peer.at(EfaRdmPeer.OVERFLOW_PKE_LIST), Pke.ENTRY, pke -> {
            body.accept(new Pke(peer.efa, pke));
            return true;
        });
    }

    /** It stops after a message that fails, although the next may be waiting. */
    @Upstream("efa_rdm_peer_proc_pending_items_in_robuf")
    static void procPendingItemsInRobuf(EfaRdmPeer peer) {
        int result = 0;
        Pke next;
        while ((result == 0 || peer.efa.has(EfaFix.FAILED_MESSAGE_KEEPS_ORDER))
                && (next = pending(peer, peer.get(EfaRdmPeer.EXP_MSG_ID))) != null) {
            next.unlink(0);
            result = PkeRtm.procRtm(next);
            slide(peer);
        }
    }
}
