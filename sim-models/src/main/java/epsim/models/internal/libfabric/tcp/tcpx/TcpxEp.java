package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.TcpPeer;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilEq;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_ep}. */
@Upstream(file = "prov/tcp/src/tcpx_ep.c")
final class TcpxEp extends TcpEp {
    private static final Struct EP = layout("tcpx_ep");
    private static final Field LOCK = EP.field("lock");
    static final Field CM_CTX = EP.field("cm_ctx");
    static final Field POLLOUT_SET = EP.field("pollout_set");

    final OfiLock epLock;
    final TcpxProgress progress;
    final TcpxDisconnection disconnection;

    private TcpxEp(TcpxDomain domain, long address, String name, LocalAddress local, @Nullable PeerLink request) {
        super(domain, address, name, local, request);
        epLock = domain.version().plainLock(sim, name + ".lock", at(LOCK));
        progress = new TcpxProgress(sim, this);
        disconnection = new TcpxDisconnection(sim, this);
    }

    @Upstream("tcpx_endpoint")
    static @Nullable TcpxEp open(TcpxDomain domain, String name, LocalAddress local, @Nullable PeerLink request) {
        return Allocation.create(
                domain.sim().heap(), EP, name, "tcpx_endpoint", at -> new TcpxEp(domain, at, name, local, request));
    }

    @Override
    public int bind(EventQueue queue) {
        return bindEq((TcpxEq) queue);
    }

    @Override
    @Upstream("tcpx_ep_connect")
    public int connect(FabricPeer peer) {
        return startHandshake(IDLE, CONNECTING, () -> socket.connect((TcpPeer) peer));
    }

    @Override
    @Upstream("tcpx_ep_accept")
    public int accept() {
        return startHandshake(RCVD_REQ, ACCEPTING, this::freeRequest);
    }

    private int startHandshake(long from, long to, Runnable first) {
        if (get(STATE) != from) {
            return Errno.EINVAL.result();
        }
        TcpxHandshake handshake = TcpxHandshake.allocCmCtx(sim, this);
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
        return post(transmits.send(transfer, Set.of()));
    }

    @Override
    @Upstream(value = "tcpx_sendmsg", file = "prov/tcp/src/tcpx_msg.c")
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return post(transmits.send(transfer, flags));
    }

    @Override
    @Upstream(value = "tcpx_rma_writemsg", file = "prov/tcp/src/tcpx_rma.c")
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return post(transmits.write(transfer, flags));
    }

    @Override
    @Upstream(value = "tcpx_rma_readmsg", file = "prov/tcp/src/tcpx_rma.c")
    public int read(Transfer transfer) {
        return post(transmits.read(transfer));
    }

    private int post(@Nullable Xfer xfer) {
        if (xfer == null) {
            return EAGAIN;
        }
        epLock.lock();
        progress.txQueueInsert(xfer);
        epLock.unlock();
        return 0;
    }

    @Override
    @Upstream(value = "tcpx_recv", file = "prov/tcp/src/tcpx_msg.c")
    public int receive(Transfer transfer) {
        Xfer xfer = prepareReceive(transfer);
        if (xfer == null) {
            return EAGAIN;
        }
        epLock.lock();
        boolean queued = receives.post(xfer);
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
        receives.cancel(context);
        epLock.unlock();
        return 0;
    }

    /** What {@code ofi_cq_progress} calls, in the releases that go through it. */
    @Override
    @Upstream(value = "tcpx_progress", file = "prov/tcp/src/tcpx_progress.c")
    protected void progress() {
        epLock.lock();
        if (get(STATE) >= CONNECTED) {
            progress.rx();
            progress.tx();
        }
        epLock.unlock();
    }

    @Override
    @Upstream("tcpx_ep_shutdown")
    public int shutdown() {
        if (version.has(TcpFix.TCP_CM_STATE_MACHINE)) {
            epLock.lock();
            disconnection.disable(0);
            epLock.unlock();
        } else {
            socket.close();
            epLock.lock();
            disconnection.shutdownReport();
            epLock.unlock();
        }
        return 0;
    }

    @Override
    public int close() {
        return version.has(TcpFix.TCP_CLOSE_HALTS_PROGRESS) ? closeFrom115() : closeBefore115();
    }

    @Upstream("tcpx_ep_close")
    private int closeBefore115() {
        if (version.has(TcpFix.TCP_CLOSE_LOCK_ABBA)) {
            OfiLock closeLock = eqCloseLock();
            closeLock.lock();
            disconnection.waitFdDel();
            closeLock.unlock();
        }
        freeCmCtx();
        epLock.lock();
        stopReporting();
        disconnection.flushAllQueues();
        epLock.unlock();
        if (!version.has(TcpFix.TCP_CLOSE_LOCK_ABBA)) {
            disconnection.waitFdDel();
        }
        removeFidEvents();
        socket.close();
        if (version.has(TcpFix.TCP_EP_LOCK_DESTROYED)) {
            ofiEndpointClose();
            epLock.destroy();
        } else {
            destroyLockEarly();
            ofiEndpointClose();
        }
        heap.free(address());
        return 0;
    }

    @Upstream("tcpx_ep_close")
    private int closeFrom115() {
        disconnection.halt();
        epLock.lock();
        stopReporting();
        disconnection.flushAllQueues();
        epLock.unlock();
        removeFidEvents();
        freeCmCtx();
        socket.close();
        if (version.has(TcpFix.TCP_EP_LOCK_DESTROYED)) {
            releaseEqAndDomain();
            epLock.destroy();
        } else {
            destroyLockEarly();
            releaseEqAndDomain();
        }
        heap.free(address());
        return 0;
    }

    private void freeCmCtx() {
        if (version.has(TcpFix.TCP_CM_CTX_LEAK)) {
            heap.free(get(CM_CTX));
        }
        if (version.has(TcpFix.CLOSE_FREES_REQUEST)) {
            letGoOfRequest();
        }
    }

    private void removeFidEvents() {
        UtilEq eq = eq();
        if (eq != null && version.has(TcpFix.TCP_CLOSE_REMOVES_EVENTS)) {
            eq.removeFidEvents(address());
        }
    }

    private void destroyLockEarly() {
        sim.note(() -> name() + ".lock is destroyed while " + name() + " is still on its CQ's list");
        epLock.destroy();
    }

    /** {@code eq->close_lock}, if the endpoint has an EQ. */
    OfiLock eqCloseLock() {
        return eq() instanceof TcpxEq eq ? eq.closeLock : OfiLock.NONE;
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
    public void txQueueInsert(Xfer xfer) {
        progress.txQueueInsert(xfer);
    }

    @Override
    public @Nullable Xfer allocate(boolean transmit) {
        TcpxCq cq = boundCq(transmit, TcpxCq.class);
        Xfer xfer = cq.pool.allocXfer();
        if (xfer != null) {
            xfer.set(Xfer.CQ, cq.address());
        }
        return xfer;
    }

    @Override
    @Upstream(value = "tcpx_report_success", file = "prov/tcp/src/tcpx_cq.c")
    public void reportSuccess(Xfer xfer) {
        if (!xfer.is(Xfer.INTERNAL_XFER)) {
            xfer.count(true);
        }
        if (!xfer.is(Xfer.INTERNAL_XFER | Xfer.NO_COMPLETION)) {
            xfer.complete(false);
        }
    }

    @Override
    @Upstream(value = "tcpx_cq_report_error", file = "prov/tcp/src/tcpx_cq.c")
    public void reportError(Xfer xfer, Errno error) {
        if (!xfer.is(Xfer.INTERNAL_XFER | Xfer.INJECT_OP) && !isSilent()) {
            xfer.cq().writeError(xfer.get(Xfer.CONTEXT), 0, error, false);
        }
    }

    @Override
    public void free(Xfer xfer) {
        TcpxPool.freeXfer(heap, xfer);
    }
}
