package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.models.internal.libfabric.ofi.Dlist;

/** The heads of the lists that progress walks. They belong to the domain, and in later builds to each endpoint. */
record WorkLists(long queuedHandshakes, long queuedOps, long longSends) {

    boolean areEmpty(Dlist dlist) {
        return dlist.isEmpty(queuedHandshakes) && dlist.isEmpty(queuedOps) && dlist.isEmpty(longSends);
    }

    /** The heads' places in their owner's struct. */
    record Layout(Field queuedHandshakes, Field queuedOps, Field longSends) {
        static Layout in(Struct owner) {
            return new Layout(
                    owner.listNode("handshake_queued_peer_list"),
                    owner.listNode("ope_queued_list"),
                    owner.listNode("ope_longcts_send_list"));
        }

        WorkLists init(Dlist dlist, long owner) {
            dlist.initHead(owner, queuedHandshakes);
            dlist.initHead(owner, queuedOps);
            dlist.initHead(owner, longSends);
            return new WorkLists(queuedHandshakes.in(owner), queuedOps.in(owner), longSends.in(owner));
        }
    }
}
