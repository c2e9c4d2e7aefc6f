package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.models.internal.libfabric.ofi.Dlist;

/** The heads of the lists that progress walks. They belong to the domain, and in later builds to each endpoint. */
record WorkLists(long handshakeQueuedPeerList, long opeQueuedList, long opeLongctsSendList) {

    boolean areEmpty(Dlist dlist) {
        return dlist.isEmpty(handshakeQueuedPeerList)
                && dlist.isEmpty(opeQueuedList)
                && dlist.isEmpty(opeLongctsSendList);
    }

    /** The heads' places in their owner's struct. */
    record Layout(Field handshakeQueuedPeerList, Field opeQueuedList, Field opeLongctsSendList) {
        static Layout in(Struct owner) {
            return new Layout(
                    owner.listNode("handshake_queued_peer_list"),
                    owner.listNode("ope_queued_list"),
                    owner.listNode("ope_longcts_send_list"));
        }

        WorkLists init(Dlist dlist, long owner) {
            dlist.initHead(owner, handshakeQueuedPeerList);
            dlist.initHead(owner, opeQueuedList);
            dlist.initHead(owner, opeLongctsSendList);
            return new WorkLists(
                    handshakeQueuedPeerList.in(owner), opeQueuedList.in(owner), opeLongctsSendList.in(owner));
        }
    }
}
