package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;

/**
 * Our {@code reinsert-resumes-peer}. A remote process is not told that its address was removed, so an endpoint keeps
 * its half of what the two have agreed on, for the next peer with that address.
 */
final class RemovedPeers {
    private static final Struct REMOVED = Struct.named("efa_rdm_removed_peer");
    private static final Field ENTRY = REMOVED.listNode("entry");
    private static final Field FLAGS = REMOVED.field("flags", 4);
    private static final Field NEXT_MSG_ID = REMOVED.field("next_msg_id", 4);
    private static final Field EXP_MSG_ID = REMOVED.field("exp_msg_id", 4);

    private RemovedPeers() {}

    static void remember(EfaRdmEp ep, EfaRdmPeer peer) {
        Heap heap = ep.efa.heap;
        long removed = heap.calloc(REMOVED.size(), "efa_rdm_removed_peer");
        heap.attach(removed, peer.remote());
        heap.write(removed, FLAGS, peer.get(EfaRdmPeer.FLAGS) & EfaRdmPeer.HANDSHAKE_RECEIVED);
        heap.write(removed, NEXT_MSG_ID, peer.get(EfaRdmPeer.NEXT_MSG_ID));
        heap.write(removed, EXP_MSG_ID, peer.get(EfaRdmPeer.EXP_MSG_ID));
        ep.efa.dlist.insertTail(removed, ENTRY, ep.at(EfaRdmEp.REMOVED_PEERS));
    }

    static void resume(EfaRdmEp ep, EfaRdmPeer peer) {
        Heap heap = ep.efa.heap;
        long removed = ep.efa.dlist.findFirstMatch(
                ep.at(EfaRdmEp.REMOVED_PEERS),
                ENTRY,
                each -> peer.remote().equals(heap.attached(each, RemoteAddress.class)));
        if (removed != 0) {
            peer.set(EfaRdmPeer.FLAGS, heap.read(removed, FLAGS));
            peer.set(EfaRdmPeer.NEXT_MSG_ID, heap.read(removed, NEXT_MSG_ID));
            peer.set(EfaRdmPeer.EXP_MSG_ID, heap.read(removed, EXP_MSG_ID));
            ep.efa.dlist.remove(removed, ENTRY);
            heap.free(removed);
        }
    }

    static void forgetAll(EfaRdmEp ep) {
        while (!ep.efa.dlist.isEmpty(ep.at(EfaRdmEp.REMOVED_PEERS))) {
            ep.efa.heap.free(ep.efa.dlist.popFront(ep.at(EfaRdmEp.REMOVED_PEERS), ENTRY));
        }
    }
}
