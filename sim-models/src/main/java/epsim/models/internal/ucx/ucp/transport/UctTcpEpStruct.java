package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;

/** The memory of a {@code uct_tcp_ep_t}, which {@link UctTcpEp} shares with {@link TcpPuts}. */
abstract class UctTcpEpStruct extends Pointer {
    private static final Struct EP = Struct.named("uct_tcp_ep_t");
    static final Field CONN_STATE = EP.field("conn_state");
    static final Field FLAGS = EP.field("flags");
    static final Field TX_BUF = EP.field("tx.buf");
    static final Field TX_BUF_SN = EP.field("tx.buf.sn");
    static final Field PUT_SN = EP.field("tx.put_sn");
    static final Field PENDING_Q = EP.listNode("pending_q");
    static final Field PUT_COMP_Q = EP.listNode("put_comp_q");
    static final long SIZE = EP.size();

    static final int EVWRITE = 1;
    static final int UNSENT = 2;
    static final int PUT_TX_WAITING_ACK = 4;
    static final int NEED_FLUSH = 8;

    /** Not upstream's: {@code tcp-keeps-pending-order} sets it while a pending request runs. */
    static final int IN_PENDING = 16;

    final UctTcpIface iface;

    UctTcpEpStruct(UctTcpIface iface, long address) {
        super(iface.sim.heap(), address);
        this.iface = iface;
    }

    /** Sets a flag that counts towards the interface's outstanding work. */
    final void startCounting(int flag) {
        setBits(FLAGS, flag);
        iface.outstanding.add(1);
    }

    final void stopCounting(int flag) {
        if (hasAny(FLAGS, flag)) {
            clearBits(FLAGS, flag);
            iface.outstanding.add(-1);
        }
    }
}
