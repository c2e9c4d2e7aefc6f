package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;

/**
 * {@code xnet_conn} or {@code rxm_conn}: the MSG endpoint, if any, that carries an RDM endpoint's traffic to a peer.
 */
public final class RdmConn extends Pointer {
    private static final Struct CONNECTION = Struct.named("conn");
    static final Field NODE = CONNECTION.listNode("index");
    public static final Field PEER = CONNECTION.field("peer");
    public static final Field OWNER = CONNECTION.field("rdm");
    public static final Field MSG_EP = CONNECTION.field("msg_ep");
    public static final Field STATE = CONNECTION.field("state");
    public static final Field REMOTE_PID = CONNECTION.field("remote_pid");

    /** Only rxm uses it. */
    public static final Field DEFERRED_SAR_MSGS = CONNECTION.listNode("deferred_sar_msgs");

    static final long SIZE = CONNECTION.size();

    public RdmConn(Heap heap, long address) {
        super(heap, address);
    }

    public boolean hasEndpoint() {
        return get(MSG_EP) != 0;
    }

    /** Follows the pointer unchecked. */
    public MsgEp endpoint() {
        return heap.attached(get(MSG_EP), MsgEp.class);
    }
}
