package epsim.models.internal.libfabric.efa;

import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;

/** What our fixes do with the receives that lose their peer or their endpoint. Upstream releases them without a word. */
final class OrphanedRxes {
    private OrphanedRxes() {}

    /** For {@code removal-fails-receives}: whether more packets or an RDMA read are still to come for it. */
    static boolean isUnfinished(Ope rxe) {
        long state = rxe.get(Ope.STATE);
        return state != Ope.RXE_UNEXP && state != Ope.OPE_ERR && rxe.get(Ope.BYTES_COPIED) < rxe.get(Ope.TOTAL_LEN);
    }

    /** The failed rxe outlives its peer, so that no other ope gets its id. */
    static void fail(Ope rxe) {
        rxe.efa.adapter.keys().deregister(rxe.get(Ope.LKEY));
        if (rxe.has(Ope.INTERNAL)) {
            OpeCompletion.stop(rxe);
        } else {
            OpeCompletion.rxeHandleError(rxe, Errno.ECANCELED);
        }
        rxe.freePeerRxe();
        detach(rxe);
        rxe.set(Ope.STATE, Ope.OPE_ERR);
        rxe.clearBits(Ope.INTERNAL_FLAGS, Ope.QUEUED_FLAGS);
        rxe.efa.dlist.initHead(rxe.address(), Ope.QUEUED_PKTS);
    }

    /** For {@code claims-are-tracked}: drops a peer's waiting messages, and keeps those that are claimed. */
    static void keepClaimed(EfaRdmPeer peer) {
        Efa efa = peer.efa;
        long head = peer.at(EfaRdmPeer.RXE_LIST);
        if (efa.dlist.findFirstMatch(head, Ope.PEER_ENTRY, rxe -> efa.heap.read(rxe, Ope.STATE) == Ope.RXE_UNEXP)
                == 0) {
            return;
        }
        peer.endpoint()
                .peerSrx()
                .discardIf(entry ->
                        new Pke(efa, entry.get(UtilRxEntry.PEER_CONTEXT)).peer().equals(peer));
        Ope.forEachSafe(efa, head, Ope.PEER_ENTRY, rxe -> {
            if (rxe.get(Ope.STATE) == Ope.RXE_UNEXP) {
                detach(rxe);
            }
        });
    }

    /** For {@code claims-are-tracked}: puts the claimed messages back where {@code util_srx_close} finds them. */
    static void unclaim(EfaRdmEp ep) {
        UtilSrx srx = ep.peerSrx();
        srx.discardIf(entry -> true);
        Ope.forEachSafe(
                ep.efa,
                ep.at(EfaRdmEp.RXE_LIST),
                Ope.EP_ENTRY,
                rxe -> srx.queueMsg(new UtilRxEntry(ep.efa.heap, rxe.get(Ope.PEER_RXE))));
    }

    private static void detach(Ope rxe) {
        RxeMap.remove(rxe);
        rxe.efa.dlist.removeInit(rxe.address(), Ope.PEER_ENTRY);
        rxe.set(Ope.PEER, 0);
    }
}
