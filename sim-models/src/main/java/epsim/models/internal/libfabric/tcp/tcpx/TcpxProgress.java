package epsim.models.internal.libfabric.tcp.tcpx;

import static java.util.Objects.requireNonNull;

import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Segment;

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
    void txQueueInsert(Xfer xfer) {
        if (ep.sends.add(xfer)) {
            tx();
            wakeReaders();
        }
    }

    /** A blocked reader must add the socket's room to what it waits for. Upstream takes both CQs for granted. */
    private void wakeReaders() {
        TcpxCq txCq = ep.boundCq(true, TcpxCq.class);
        boolean pending = ep.sends.current() != null;
        if (!ep.version.has(TcpFix.TCP_SEND_WAKES_BOTH_CQS)) {
            if (ep.version.has(TcpFix.TCP_CURRENT_SEND) ? !pending : pending) {
                txCq.signalWait();
            }
            return;
        }
        boolean skipsRxCq = ep.version.has(TcpFix.SEND_CHECKS_RECEIVE_CQ) && ep.rxCq() == null;
        TcpxCq rxCq = skipsRxCq ? txCq : ep.boundCq(false, TcpxCq.class);
        if (pending) {
            txCq.signalWait();
            rxCq.signalWait();
        }
    }

    @Upstream("tcpx_progress_tx")
    void tx() {
        for (Xfer xfer = ep.sends.current(); xfer != null; xfer = ep.sends.current()) {
            int result = ep.sends.write(xfer);
            if (result == TcpEp.EAGAIN) {
                return;
            }
            if (result != 0 && !ep.version.has(TcpFix.TCP_CM_STATE_MACHINE)) {
                ep.disconnection.shutdownReport();
            } else if (result != 0 && !ep.version.has(TcpFix.TCP_SEND_ERROR_KEEPS_READING)) {
                ep.sends.forgetCurrent();
                ep.disconnection.disable(0);
            }
            ep.sends.finish(xfer, result);
        }
    }

    /** Asks to hear of room in the socket for as long as a send is pending. Upstream asks only in the CQs' poll sets. */
    @Upstream("tcpx_update_epoll")
    void updateEpoll() {
        boolean pending = ep.sends.current() != null;
        if (pending != (ep.get(TcpxEp.POLLOUT_SET) != 0)) {
            ep.set(TcpxEp.POLLOUT_SET, pending ? 1 : 0);
            PollSet.Event wanted = new PollSet.Event(ep.address(), true, pending);
            ep.forEachCq(cq -> cq.sockets.modify(ep.socket, wanted));
            if (ep.version.has(TcpFix.COUNTERS_POLL_FOR_ROOM)) {
                ep.counters(TcpxCntr.class).forEach(cntr -> cntr.sockets.modify(ep.socket, wanted));
            }
        }
    }

    @Upstream("tcpx_progress_rx")
    void rx() {
        if (ep.version.has(TcpFix.TCP_CM_STATE_MACHINE) && ep.get(TcpEp.STATE) != TcpEp.CONNECTED) {
            return;
        }
        int result;
        do {
            result = ep.receives.readHeader();
            if (result == 0) {
                result = switch (requireNonNull(ep.receives.op())) {
                    case MESSAGE, TAGGED_MESSAGE -> opMsg();
                    case READ_RESPONSE -> opReadRsp();
                    case ACK -> handleAck();
                    case WRITE -> opWrite();
                    case READ_REQUEST -> opReadReq();
                };
            }
        } while (result == 0 && ep.socket.hasPrefetched());
        if (result == 0 || result == TcpEp.EAGAIN) {
            return;
        }
        if (ep.version.has(TcpFix.TCP_CM_STATE_MACHINE)) {
            ep.disconnection.disable(0);
        } else {
            ep.disconnection.shutdownReport();
        }
    }

    @Upstream("tcpx_op_msg")
    private int opMsg() {
        Xfer xfer = ep.receives.current();
        if (xfer == null) {
            long srx = ep.get(TcpEp.SRX);
            xfer = srx == 0
                    ? ep.receives.takePosted()
                    : sim.heap().attached(srx, TcpxSrx.class).take();
            if (xfer == null) {
                return TcpEp.EAGAIN;
            }
            xfer.set(Xfer.CQ, ep.boundCq(false, TcpxCq.class).address());
            if (!ep.receives.fits(xfer)) {
                ep.fail(xfer, Errno.ETRUNC);
                return Errno.ETRUNC.result();
            }
            ep.receives.start(xfer);
        }
        return receivePayload(xfer, false);
    }

    @Upstream("tcpx_handle_ack")
    private int handleAck() {
        ep.sends.acknowledged();
        return 0;
    }

    @Upstream("tcpx_op_read_req")
    private int opReadReq() {
        return ep.target.answerRead();
    }

    @Upstream("tcpx_op_write")
    private int opWrite() {
        int result = ep.receives.current() == null ? ep.target.startWrite() : 0;
        return result != 0 ? result : receivePayload(requireNonNull(ep.receives.current()), false);
    }

    /** Upstream leaves the entry on the queue of reads while its response comes in. */
    @Upstream("tcpx_op_read_rsp")
    private int opReadRsp() {
        boolean staysQueued = !ep.version.has(TcpFix.READ_LEAVES_QUEUE);
        Xfer xfer = ep.receives.current();
        if (xfer == null) {
            if (ep.sends.rmaReadQueue.isEmpty()) {
                return Errno.EINVAL.result();
            }
            xfer = new Xfer(
                    sim.heap(), staysQueued ? ep.sends.rmaReadQueue.first() : ep.sends.rmaReadQueue.removeHead());
            ep.receives.start(xfer);
        }
        return receivePayload(xfer, staysQueued);
    }

    private int receivePayload(Xfer xfer, boolean onReadQueue) {
        int result = ep.receives.readPayload(xfer);
        if (result == 0) {
            result = ep.target.acknowledge();
        }
        if (result == TcpEp.EAGAIN) {
            return result;
        }
        if (result == 0) {
            ep.reportSuccess(xfer);
        } else if (ep.receives.op() != Segment.Op.WRITE) {
            ep.cntrIncerr(xfer);
            ep.reportError(xfer, Errno.of(result));
        }
        if (onReadQueue) {
            ep.sends.rmaReadQueue.removeHead();
        }
        ep.free(xfer);
        ep.receives.reset();
        return result;
    }
}
