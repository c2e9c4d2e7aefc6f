package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpReceives;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.common.Xfer;

/** How an {@link XnetEp} leaves the poll set and cancels its work. The caller holds the progress lock. */
@Upstream(file = "prov/tcp/src/xnet_ep.c")
final class XnetDisconnection {
    private final Sim sim;
    private final XnetEp ep;

    XnetDisconnection(Sim sim, XnetEp ep) {
        this.sim = sim;
        this.ep = ep;
    }

    /** Ends the connection, and reports that. {@code error} is the positive reason of a failed handshake, or 0. */
    @Upstream("xnet_ep_disable")
    void disable(int error) {
        long state = ep.get(TcpEp.STATE);
        if (state == TcpEp.CONNECTING || state == TcpEp.REQ_SENT || state == TcpEp.CONNECTED) {
            sim.note(() -> ep.name() + " loses its connection");
            halt();
            ep.writeEvent(TcpEp.endOfConnection(error), error);
        }
    }

    /** What a disable and a close do alike. */
    void halt() {
        ep.set(TcpEp.STATE, TcpEp.DISCONNECTED);
        new Dlist(sim.heap()).removeInit(ep.address(), XnetEp.UNEXP_ENTRY);
        ep.progress.sockets.remove(ep.socket);
        ep.socket.close();
        flushAllQueues();
    }

    @Upstream("xnet_ep_flush_all_queues")
    private void flushAllQueues() {
        TcpVersion version = ep.version;
        ep.sends.flush();
        if (!version.has(TcpFix.TCP_SAVED_MSG_LOST) && ep.get(XnetEp.SAVED_MSG) != 0) {
            saved().discard(ep.progress);
        }
        Xfer receiving = ep.receives.current();
        boolean leavesSaved =
                version.has(TcpFix.TCP_SAVED_MSG_LOST) && !version.has(TcpFix.PARTIAL_MESSAGE_LEAVES_QUEUE);
        if (receiving != null && !(leavesSaved && receiving.is(Xfer.SAVED_XFER))) {
            unlinkPartial(receiving);
            ep.discard(receiving);
        }
        ep.receives.flush();
        if (version.has(TcpFix.TCP_DISCONNECTED_TAKES_NO_RECEIVES)) {
            ep.receives.set(TcpReceives.RX_AVAIL, 0);
        }
    }

    /** Comes before the message that is coming in is freed. Upstream leaves one that it was saving on its queue. */
    void unlinkPartial(Xfer xfer) {
        if (ep.version.has(TcpFix.PARTIAL_MESSAGE_LEAVES_QUEUE) && xfer.is(Xfer.SAVED_XFER)) {
            saved().unlink(xfer);
        }
    }

    private SavedMessages saved() {
        return sim.heap().attached(ep.get(XnetEp.SAVED_MSG), SavedMessages.class);
    }
}
