package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.Segment;

/** How a {@link TcpxEp} leaves the poll sets and cancels its work, at the end of its connection or at its close. */
@Upstream(file = "prov/tcp/src/tcpx_ep.c")
final class TcpxDisconnection {
    /** Before the state machine was reworked: disconnected, and its socket is out of the poll sets. */
    private static final long POLL_REMOVED = TcpEp.DISCONNECTED + 1;

    private final Sim sim;
    private final TcpxEp ep;

    TcpxDisconnection(Sim sim, TcpxEp ep) {
        this.sim = sim;
        this.ep = ep;
    }

    /** Ends the connection, and with {@code tcp-disable-cancels-all} cancels everything.
     * {@code error} is the positive reason of a failed handshake, or 0. */
    @Upstream("tcpx_ep_disable")
    void disable(int error) {
        long state = ep.get(TcpEp.STATE);
        if (state == TcpEp.IDLE || state == TcpEp.DISCONNECTED) {
            return;
        }
        sim.note(() -> ep.name() + " loses its connection");
        leavePollSets();
        ep.socket.close();
        if (ep.version.has(TcpFix.TCP_DISABLE_CANCELS_ALL)) {
            flushAllQueues();
        } else {
            ep.sends.failUnacknowledged();
        }
        ep.boundEq(TcpxEq.class).write(TcpEp.endOfConnection(error), ep.address(), error);
        ep.set(TcpEp.STATE, TcpEp.DISCONNECTED);
    }

    /** What came before {@link #disable}: the first call reports, and the second stops the polling. */
    @Upstream(value = "tcpx_ep_shutdown_report", file = "prov/tcp/src/tcpx_progress.c")
    void shutdownReport() {
        long state = ep.get(TcpEp.STATE);
        if (state == TcpEp.DISCONNECTED) {
            waitFdDel();
            ep.set(TcpEp.STATE, POLL_REMOVED);
        } else if (state != POLL_REMOVED) {
            ep.set(TcpEp.STATE, TcpEp.DISCONNECTED);
            ep.boundEq(TcpxEq.class).write(EqEntry.Kind.SHUTDOWN, ep.address(), 0);
        }
    }

    @Upstream("tcpx_ep_wait_fd_del")
    void waitFdDel() {
        if (ep.version.has(TcpFix.TCP_CLOSE_LOCK_ABBA)) {
            leavePollSets();
        } else {
            OfiLock closeLock = ep.eqCloseLock();
            closeLock.lock();
            leavePollSets();
            closeLock.unlock();
        }
        ep.counters(TcpxCntr.class).forEach(cntr -> cntr.sockets.remove(ep.socket));
    }

    private void leavePollSets() {
        ep.forEachCq(cq -> cq.sockets.remove(ep.socket));
        leaveEqPollSet();
    }

    private void leaveEqPollSet() {
        if (ep.eq() instanceof TcpxEq eq) {
            eq.sockets.remove(ep.socket);
        }
    }

    @Upstream("tcpx_ep_flush_all_queues")
    void flushAllQueues() {
        ep.sends.flush();
        Xfer receiving = ep.receives.current();
        // The older code cancelled the queues alone, and a read's entry is on one of them.
        if (receiving != null
                && (ep.version.has(TcpFix.TCP_CM_STATE_MACHINE) || ep.receives.op() != Segment.Op.READ_RESPONSE)) {
            ep.discard(receiving);
        }
        ep.receives.flush();
    }

    /** Takes the endpoint out of reach of every thread that drives progress. */
    @Upstream("tcpx_ep_halt")
    void halt() {
        OfiLock closeLock = ep.eqCloseLock();
        closeLock.lock();
        ep.forEachCq(cq -> {
            cq.epListLock().lock();
            cq.endpoints().removeLocked(ep.address());
            cq.sockets.remove(ep.socket);
            cq.epListLock().unlock();
            cq.release();
        });
        for (TcpxCntr cntr : ep.counters(TcpxCntr.class)) {
            cntr.endpoints().lock().lock();
            cntr.endpoints().removeLocked(ep.address());
            cntr.sockets.remove(ep.socket);
            cntr.endpoints().lock().unlock();
            cntr.release();
        }
        leaveEqPollSet();
        closeLock.unlock();
    }
}
