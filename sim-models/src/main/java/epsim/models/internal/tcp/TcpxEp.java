package epsim.models.internal.tcp;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Transfer;
import epsim.models.internal.ofi.OfiLock;
import epsim.models.internal.tcp.socket.PollSet;
import epsim.models.internal.tcp.socket.Port;
import epsim.models.internal.tcp.socket.RemotePeer;
import epsim.models.internal.tcp.socket.Socket;
import epsim.models.internal.util.UtilEq;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_ep}. */
@Upstream(file = "prov/tcp/src/tcpx_ep.c")
final class TcpxEp extends TcpEp {
    /** Before the state machine was reworked: disconnected, and its socket is out of the poll sets. */
    private static final long POLL_REMOVED = DISCONNECTED + 1;

    private static final Struct EP = layout("tcpx_ep");
    private static final Field LOCK = EP.field("lock");
    static final Field CM_CONTEXT = EP.field("cm_ctx");
    static final Field POLLOUT_SET = EP.field("pollout_set");

    final OfiLock epLock;
    private final TcpxProgress data;

    private TcpxEp(TcpxDomain domain, long address, String name, Port port, @Nullable Socket request) {
        super(domain, address, name, port, request);
        epLock = domain.version().plainLock(sim, name + ".lock", at(LOCK));
        data = new TcpxProgress(sim, this);
    }

    @Upstream("tcpx_endpoint")
    static @Nullable TcpxEp open(TcpxDomain domain, String name, Port port, @Nullable Socket request) {
        return Allocation.create(
                domain.sim().heap(), EP, name, "tcpx_endpoint", at -> new TcpxEp(domain, at, name, port, request));
    }

    @Override
    public int bind(EventQueue queue) {
        return bindEq((TcpxEq) queue);
    }

    @Override
    @Upstream("tcpx_ep_connect")
    public int connect(FabricPeer peer) {
        return startHandshake(IDLE, CONNECTING, () -> socket.connect((RemotePeer) peer));
    }

    @Override
    @Upstream("tcpx_ep_accept")
    public int accept() {
        return startHandshake(REQUEST_RECEIVED, ACCEPTING, () -> {});
    }

    private int startHandshake(long from, long to, Runnable first) {
        if (get(STATE) != from) {
            return Errno.EINVAL.result();
        }
        TcpxHandshake handshake = TcpxHandshake.allocate(sim, this);
        if (handshake == null) {
            return Errno.ENOMEM.result();
        }
        first.run();
        handshake.start(to);
        return 0;
    }

    @Override
    @Upstream(value = "tcpx_send", file = "prov/tcp/src/tcpx_msg.c")
    public int send(Transfer transfer) {
        return post(prepare(transfer, true));
    }

    @Override
    @Upstream(value = "tcpx_rma_readmsg", file = "prov/tcp/src/tcpx_rma.c")
    public int read(Transfer transfer) {
        return post(prepareRead(transfer));
    }

    private int post(@Nullable Xfer xfer) {
        if (xfer == null) {
            return EAGAIN;
        }
        epLock.lock();
        data.insertSend(xfer);
        epLock.unlock();
        return 0;
    }

    @Override
    @Upstream(value = "tcpx_recv", file = "prov/tcp/src/tcpx_msg.c")
    public int receive(Transfer transfer) {
        Xfer xfer = prepare(transfer, false);
        if (xfer == null) {
            return EAGAIN;
        }
        epLock.lock();
        boolean queued = queueReceive(xfer);
        epLock.unlock();
        if (!queued) {
            free(xfer);
        }
        return queued ? 0 : EAGAIN;
    }

    @Override
    @Upstream("tcpx_ep_cancel")
    public int cancel(long context) {
        epLock.lock();
        cancelReceive(context);
        epLock.unlock();
        return 0;
    }

    /** What {@code ofi_cq_progress} calls, in the releases that go through it. */
    @Override
    @Upstream(value = "tcpx_progress", file = "prov/tcp/src/tcpx_progress.c")
    protected void progress() {
        epLock.lock();
        if (get(STATE) >= CONNECTED) {
            data.receive();
            data.transmit();
        }
        epLock.unlock();
    }

    /** Goes on with what no socket event will announce. */
    void progressPending() {
        epLock.lock();
        if (!version.disablesEndpoints()) {
            data.transmit();
        }
        if (hasUnexpected()) {
            data.receive();
        }
        data.updatePollSets();
        epLock.unlock();
    }

    void progressSocket(PollSet.Event event) {
        epLock.lock();
        if (event.input()) {
            data.receive();
        }
        if (event.output()) {
            data.transmit();
        }
        epLock.unlock();
    }

    @Override
    @Upstream("tcpx_ep_shutdown")
    public int shutdown() {
        if (!version.disablesEndpoints()) {
            socket.close();
        }
        epLock.lock();
        if (version.disablesEndpoints()) {
            disable(0);
        } else {
            reportShutdown();
        }
        epLock.unlock();
        return 0;
    }

    /** Ends the connection and cancels everything. {@code error} is the positive reason of a failed handshake, or 0. */
    @Upstream("tcpx_ep_disable")
    void disable(int error) {
        long state = get(STATE);
        if (state == IDLE || state == DISCONNECTED) {
            return;
        }
        sim.note(() -> name() + " loses its connection");
        leavePollSets();
        socket.close();
        flushAllQueues();
        boundEq(TcpxEq.class).write(endOfConnection(error), address(), error);
        set(STATE, DISCONNECTED);
    }

    /** What came before {@link #disable}: the first call reports, and the second stops the polling. */
    @Upstream(value = "tcpx_ep_shutdown_report", file = "prov/tcp/src/tcpx_progress.c")
    void reportShutdown() {
        long state = get(STATE);
        if (state == DISCONNECTED) {
            deleteFromWaits();
            set(STATE, POLL_REMOVED);
        } else if (state != POLL_REMOVED) {
            set(STATE, DISCONNECTED);
            boundEq(TcpxEq.class).write(UtilEq.Kind.SHUTDOWN, address(), 0);
        }
    }

    @Upstream("tcpx_ep_wait_fd_del")
    private void deleteFromWaits() {
        if (version.closeLockOnlyInClose()) {
            leavePollSets();
        } else {
            underCloseLock(this::leavePollSets);
        }
    }

    private void leavePollSets() {
        forEachCq(cq -> cq.sockets.remove(socket));
        leaveEqPollSet();
    }

    private void leaveEqPollSet() {
        if (eq() instanceof TcpxEq eq) {
            eq.sockets.remove(socket);
        }
    }

    private void underCloseLock(Runnable body) {
        if (eq() instanceof TcpxEq eq) {
            eq.closeLock.lock();
            body.run();
            eq.closeLock.unlock();
        } else {
            body.run();
        }
    }

    @Upstream("tcpx_ep_flush_all_queues")
    private void flushAllQueues() {
        flushSends();
        Xfer receiving = current(CUR_RX);
        // The older code cancelled the queues alone, and a read's entry is on one of them.
        if (receiving != null && (version.disablesEndpoints() || get(RX_HEADER) != READ_RESPONSE)) {
            fail(receiving, Errno.ECANCELED);
        }
        resetReceive();
        flush(rxQueue);
    }

    @Override
    @Upstream("tcpx_ep_close")
    public int close() {
        if (version.haltsBeforeClose()) {
            halt();
        } else if (version.closeLockOnlyInClose()) {
            underCloseLock(this::deleteFromWaits);
        }
        epLock.lock();
        flushAllQueues();
        epLock.unlock();
        if (!version.haltsBeforeClose() && !version.closeLockOnlyInClose()) {
            deleteFromWaits();
        }
        UtilEq eq = eq();
        if (eq != null && version.closeRemovesEvents()) {
            eq.removeEventsOf(address());
        }
        heap.free(get(CM_CONTEXT));
        socket.close();
        if (!version.lockOutlivesUnlink()) {
            sim.note(() -> name() + ".lock is destroyed while " + name() + " is still on its CQ's list");
            epLock.destroy();
        }
        if (version.haltsBeforeClose()) {
            releaseEqAndDomain();
        } else {
            cleanUp();
        }
        if (version.lockOutlivesUnlink()) {
            epLock.destroy();
        }
        heap.free(address());
        return 0;
    }

    /** Takes the endpoint out of reach of every thread that drives progress. */
    @Upstream("tcpx_ep_halt")
    private void halt() {
        underCloseLock(() -> {
            forEachCq(cq -> {
                cq.epListLock().lock();
                cq.endpoints().removeLocked(address());
                cq.sockets.remove(socket);
                cq.epListLock().unlock();
                cq.release();
            });
            leaveEqPollSet();
        });
    }

    /** Visits the receive CQ and then the transmit CQ, even if they are one. */
    void forEachCq(Consumer<TcpxCq> body) {
        if (rxCq() instanceof TcpxCq cq) {
            body.accept(cq);
        }
        if (txCq() instanceof TcpxCq cq) {
            body.accept(cq);
        }
    }

    @Override
    @Nullable
    Xfer allocate(boolean transmit) {
        TcpxCq cq = boundCq(transmit, TcpxCq.class);
        Xfer xfer = cq.pool.allocate();
        if (xfer != null) {
            xfer.set(Xfer.CQ, cq.address());
        }
        return xfer;
    }

    @Override
    @Upstream(value = "tcpx_report_success", file = "prov/tcp/src/tcpx_cq.c")
    void reportSuccess(Xfer xfer) {
        if (!xfer.is(Xfer.INTERNAL)) {
            xfer.complete(false);
        }
    }

    @Override
    @Upstream(value = "tcpx_cq_report_error", file = "prov/tcp/src/tcpx_cq.c")
    void reportError(Xfer xfer, Errno error) {
        if (!xfer.is(Xfer.INTERNAL)) {
            xfer.cq().writeError(xfer.get(Xfer.CONTEXT), 0, error, false);
        }
    }

    @Override
    void free(Xfer xfer) {
        TcpxPool.free(heap, xfer);
    }
}
