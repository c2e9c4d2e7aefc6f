package epsim.models.internal.tcp;

import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.tcp.socket.PollSet;

/** The data path of a {@link TcpxEp}. The caller holds the endpoint's lock. */
@Upstream(file = "prov/tcp/src/tcpx_progress.c")
final class TcpxProgress {
    private final Sim sim;
    private final TcpxEp ep;

    TcpxProgress(Sim sim, TcpxEp ep) {
        this.sim = sim;
        this.ep = ep;
    }

    @Upstream("tcpx_tx_queue_insert")
    void insertSend(Xfer xfer) {
        if (ep.queueSend(xfer)) {
            transmit();
            if (ep.get(TcpEp.CUR_TX) != 0) {
                ep.forEachCq(TcpxCq::signalWait);
            }
        }
    }

    @Upstream("tcpx_progress_tx")
    void transmit() {
        for (Xfer xfer = ep.current(TcpEp.CUR_TX); xfer != null; xfer = ep.current(TcpEp.CUR_TX)) {
            int result = ep.writeCurrent(xfer);
            if (result == TcpEp.EAGAIN) {
                return;
            }
            if (result != 0 && !ep.version.disablesEndpoints()) {
                ep.reportShutdown();
            }
            ep.finishSend(xfer, result);
        }
    }

    /** Asks to hear of room in the socket for as long as a send is pending. */
    @Upstream("tcpx_update_epoll")
    void updatePollSets() {
        boolean pending = ep.get(TcpEp.CUR_TX) != 0;
        if (pending != (ep.get(TcpxEp.POLLOUT_SET) != 0)) {
            ep.set(TcpxEp.POLLOUT_SET, pending ? 1 : 0);
            ep.forEachCq(cq -> cq.sockets.modify(ep.socket, new PollSet.Event(ep.address(), true, pending)));
        }
    }

    @Upstream("tcpx_progress_rx")
    void receive() {
        if (ep.version.disablesEndpoints() && ep.get(TcpEp.STATE) != TcpEp.CONNECTED) {
            return;
        }
        int result;
        do {
            result = ep.get(TcpEp.RX_HEADER) == TcpEp.NO_HEADER ? ep.readHeader() : 0;
            if (result == 0) {
                result = ep.get(TcpEp.RX_HEADER) == TcpEp.READ_RESPONSE ? receiveReadResponse() : receiveMessage();
            }
        } while (result == 0 && ep.socket.hasPrefetched());
        if (result == 0 || result == TcpEp.EAGAIN) {
            return;
        }
        if (ep.version.disablesEndpoints()) {
            ep.disable(0);
        } else {
            ep.reportShutdown();
        }
    }

    @Upstream("tcpx_op_msg")
    private int receiveMessage() {
        Xfer xfer = ep.current(TcpEp.CUR_RX);
        if (xfer == null) {
            long srx = ep.get(TcpEp.SRX);
            xfer = srx == 0
                    ? ep.takeOwnReceive()
                    : sim.heap().attached(srx, TcpxSrx.class).take();
            if (xfer == null) {
                return TcpEp.EAGAIN;
            }
            xfer.set(Xfer.CQ, ep.boundCq(false, TcpxCq.class).address());
            if (!ep.fits(xfer)) {
                ep.fail(xfer, Errno.ETRUNC);
                return Errno.ETRUNC.result();
            }
            ep.startReceive(xfer);
        }
        return receivePayload(xfer, false);
    }

    /** The entry stays on the queue of reads while its response comes in. */
    @Upstream("tcpx_op_read_rsp")
    private int receiveReadResponse() {
        Xfer xfer = ep.current(TcpEp.CUR_RX);
        if (xfer == null) {
            if (ep.readQueue.isEmpty()) {
                return Errno.EINVAL.result();
            }
            xfer = new Xfer(sim.heap(), ep.readQueue.first());
            ep.startReceive(xfer);
        }
        return receivePayload(xfer, true);
    }

    private int receivePayload(Xfer xfer, boolean readResponse) {
        int result = ep.readPayload(xfer);
        if (result == TcpEp.EAGAIN) {
            return result;
        }
        if (result == 0) {
            ep.reportSuccess(xfer);
        } else {
            ep.reportError(xfer, Errno.of(result));
        }
        if (readResponse) {
            ep.readQueue.removeHead();
        }
        ep.free(xfer);
        ep.resetReceive();
        return result;
    }
}
