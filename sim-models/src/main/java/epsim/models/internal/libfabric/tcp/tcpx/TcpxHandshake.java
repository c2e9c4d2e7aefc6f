package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.util.Allocation;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_cm_context}: one endpoint's way to being connected. It runs under the EQ's {@code close_lock}. */
@Upstream(file = "prov/tcp/src/tcpx_conn_mgr.c")
final class TcpxHandshake extends Pointer implements PollTarget {
    private static final Struct CONTEXT = Struct.named("tcpx_cm_context");
    private static final Field STATE = CONTEXT.field("state");

    private final Sim sim;
    private final TcpxEp ep;
    private final TcpxEq eq;

    private TcpxHandshake(Sim sim, long address, TcpxEp ep) {
        super(sim.heap(), address);
        this.sim = sim;
        this.ep = ep;
        eq = ep.boundEq(TcpxEq.class);
        heap.attach(address, this);
    }

    /** Null if memory is short. */
    @Upstream("tcpx_alloc_cm_ctx")
    static @Nullable TcpxHandshake allocCmCtx(Sim sim, TcpxEp ep) {
        return Allocation.create(
                sim.heap(), CONTEXT, ep.name() + ".cm_ctx", "tcpx_alloc_cm_ctx", at -> new TcpxHandshake(sim, at, ep));
    }

    /** Waits for the socket to take the request, or the acceptance, as {@code state} says. */
    void start(long state) {
        ep.set(TcpxEp.CM_CTX, address());
        ep.set(TcpEp.STATE, state);
        await(state);
    }

    private void await(long state) {
        set(STATE, state);
        boolean input = state == TcpEp.REQ_SENT;
        eq.sockets.watch(ep.socket, new PollSet.Event(address(), input, !input));
    }

    @Override
    @Upstream("process_cm_ctx")
    public void onReady(PollSet.Event event) {
        long state = get(STATE);
        if (state == TcpEp.CONNECTING) {
            cmSendReq();
        } else if (state == TcpEp.REQ_SENT) {
            cmRecvResp();
        } else {
            cmSendResp();
        }
    }

    @Upstream("tcpx_cm_send_req")
    private void cmSendReq() {
        int result = ep.socket.connectResult();
        if (result == 0) {
            result = ep.socket.sendRequest();
        }
        if (result == 0) {
            await(TcpEp.REQ_SENT);
        } else {
            finish(result);
        }
    }

    @Upstream("tcpx_cm_recv_resp")
    private void cmRecvResp() {
        int result = ep.readAnswer();
        if (result != TcpEp.EAGAIN) {
            finish(result);
        }
    }

    @Upstream("tcpx_cm_send_resp")
    private void cmSendResp() {
        finish(ep.socket.sendAcceptance());
    }

    private void finish(int handshakeResult) {
        eq.sockets.remove(ep.socket);
        int result = handshakeResult;
        if (result == 0) {
            result = ep.version.has(TcpFix.TCP_CM_STATE_MACHINE) ? epEnable() : epEnableXfers();
        }
        if (result == 0) {
            eq.write(EqEntry.Kind.CONNECTED, ep.address(), 0);
        } else if (ep.version.has(TcpFix.TCP_CM_STATE_MACHINE)) {
            OfiLock lock = ep.version.has(TcpFix.TCP_HANDSHAKE_DISABLES_LOCKED) ? ep.epLock : OfiLock.NONE;
            lock.lock();
            ep.disconnection.disable(-result);
            lock.unlock();
        } else {
            eq.write(EqEntry.Kind.ERROR, ep.address(), -result);
        }
        ep.set(TcpxEp.CM_CTX, 0);
        heap.free(address());
    }

    /** The name of {@link #epEnable} before the state machine was reworked. */
    @Upstream("tcpx_ep_enable_xfers")
    private int epEnableXfers() {
        return markConnected();
    }

    @Upstream("tcpx_ep_enable")
    private int epEnable() {
        if (ep.version.has(TcpFix.TCP_CONNECT_NEEDS_CQ) && ep.rxCq() == null && ep.txCq() == null) {
            return Errno.ENOCQ.result();
        }
        return markConnected();
    }

    private int markConnected() {
        ep.epLock.lock();
        long state = ep.get(TcpEp.STATE);
        boolean inHandshake = state == TcpEp.CONNECTING || state == TcpEp.ACCEPTING;
        if (inHandshake) {
            sim.note(() -> ep.name() + " is connected");
            ep.set(TcpEp.STATE, TcpEp.CONNECTED);
        }
        ep.epLock.unlock();
        if (!inHandshake) {
            return Errno.EINVAL.result();
        }
        if (!ep.version.has(TcpFix.TCP_EPOLL_PROGRESS)) {
            // tcpx_cq_wait_ep_add takes the receive CQ for granted.
            ep.boundCq(false, TcpxCq.class).touch();
        }
        PollSet.Event input = new PollSet.Event(ep.address(), true, false);
        ep.forEachCq(cq -> cq.sockets.watch(ep.socket, input));
        ep.counters(TcpxCntr.class).forEach(cntr -> cntr.sockets.watch(ep.socket, input));
        return 0;
    }
}
