package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;

/** An {@link XnetEp}'s way to being connected. */
@Upstream(file = "prov/tcp/src/xnet_cm.c")
final class XnetHandshake {
    private static final int MESSAGE_SIZE = 280;

    private final Sim sim;
    private final XnetEp ep;

    XnetHandshake(Sim sim, XnetEp ep) {
        this.sim = sim;
        this.ep = ep;
    }

    /** Makes room for the request or its answer, and says whether it could. */
    boolean allocateMessage() {
        ep.set(XnetEp.CM_MSG, sim.heap().tryCalloc(MESSAGE_SIZE, ep.name() + ".cm_msg", "xnet_endpoint"));
        return ep.get(XnetEp.CM_MSG) != 0;
    }

    @Upstream("xnet_connect_done")
    void connectDone() {
        int result = ep.socket.connectResult() != 0
                ? ep.socket.connectResult()
                : ep.socket.sendLosableRequest(ep.version.has(TcpFix.TCP_HANDSHAKE_KEEPALIVE));
        if (result != 0) {
            ep.disconnection.disable(-result);
            return;
        }
        ep.set(TcpEp.STATE, TcpEp.REQ_SENT);
        ep.monitor(XnetEp.POLLIN);
    }

    @Upstream("xnet_req_done")
    void reqDone() {
        int result = recvCmMsg();
        if (result == 0) {
            ep.writeEvent(EqEntry.Kind.CONNECTED, 0);
            markConnected();
        } else if (result != TcpEp.EAGAIN) {
            ep.disconnection.disable(-result);
        }
    }

    /** The end of the stream sets no {@code errno}, but the older code returns what that holds. */
    @Upstream("xnet_recv_cm_msg")
    private int recvCmMsg() {
        int result = ep.readAnswer();
        return result == Errno.EIO.result() && ep.statics().errnoIsEagain() ? TcpEp.EAGAIN : result;
    }

    void markConnected() {
        sim.note(() -> ep.name() + " is connected");
        ep.set(TcpEp.STATE, TcpEp.CONNECTED);
        sim.heap().free(ep.get(XnetEp.CM_MSG));
        ep.set(XnetEp.CM_MSG, 0);
    }
}
