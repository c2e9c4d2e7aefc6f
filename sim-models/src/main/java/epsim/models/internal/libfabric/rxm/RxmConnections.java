package epsim.models.internal.libfabric.rxm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.RdmConnMap;
import epsim.models.internal.libfabric.util.RxmAv;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** How an {@link RxmEp} makes and ends its connections. The caller holds the endpoint's lock. */
@Upstream(file = "prov/rxm/src/rxm_conn.c")
final class RxmConnections {
    private static final long IDLE = 0;
    private static final long CONNECTING = 1;
    private static final long ACCEPTING = 2;
    private static final long CONNECTED = 3;

    private static final int EAGAIN = Errno.EAGAIN.result();

    private final Heap heap;
    private final RxmEp ep;
    private final RdmConnMap map;

    RxmConnections(Heap heap, RxmEp ep, RdmConnMap map) {
        this.heap = heap;
        this.ep = ep;
        this.map = map;
    }

    /** Posts on the connection to an address. Until there is one, it dials, reads the EQ and asks for a retry. */
    int withConnection(long fiAddress, ToIntFunction<RdmConn> post) {
        RdmConn connection = map.add(map.av().peerAt(fiAddress));
        if (connection == null) {
            return Errno.ENOMEM.result();
        }
        return connection.get(RdmConn.STATE) == CONNECTED ? post.applyAsInt(connection) : getConn(connection);
    }

    /** The connection that a packet came on, or null if it has been freed. */
    @Nullable
    RdmConn of(RxmPacket packet) {
        return map.findTo(packet.sender());
    }

    /** Notes in a buffer which connection its packet came on, and says whether that is still there. */
    boolean identify(RxmBuffer buffer) {
        RdmConn connection = of(buffer.packet());
        buffer.set(RxmBuffer.CONN, connection == null ? 0 : connection.address());
        return connection != null;
    }

    @Upstream("rxm_get_conn")
    private int getConn(RdmConn connection) {
        int result = connection.get(RdmConn.STATE) == IDLE ? sendConnect(connection) : 0;
        if (result != 0) {
            return result;
        }
        progress();
        return EAGAIN;
    }

    @Upstream("rxm_send_connect")
    private int sendConnect(RdmConn connection) {
        int result = openConn(connection, null);
        if (result != 0) {
            return result;
        }
        result = connection.endpoint().connect(map.remoteOf(connection));
        if (result == 0) {
            startHandshake(connection, CONNECTING);
        } else {
            connection.endpoint().close();
            connection.set(RdmConn.MSG_EP, 0);
        }
        return result;
    }

    private void startHandshake(RdmConn connection, long state) {
        connection.set(RdmConn.STATE, state);
        ep.add(RxmEp.CONNECTING_CNT, 1);
    }

    @Upstream("rxm_open_conn")
    private int openConn(RdmConn connection, @Nullable PeerLink request) {
        MsgEp msgEp = ep.domain.msgDomain.createEndpoint(map.nameOf(connection), ep.localAddress(), request);
        if (msgEp == null) {
            return Errno.ENOMEM.result();
        }
        msgEp.setContext(connection.address());
        msgEp.bind(ep.core.msgSrx());
        int result = msgEp.bind(ep.core.msgEq());
        if (result == 0) {
            result = msgEp.bind(ep.core.msgCq(), Endpoint.Direction.BOTH);
        }
        if (result == 0) {
            connection.set(RdmConn.MSG_EP, msgEp.address());
        } else {
            msgEp.close();
        }
        return result;
    }

    /** Handles every event that the EQ has. */
    @Upstream("rxm_conn_progress")
    void progress() {
        List<EqEntry> event = new ArrayList<>(1);
        while (dispatch(ep.core.msgEq().readEntry(false, false, event::add), event)) {
            event.clear();
        }
    }

    /** Acts on the result of an EQ read, and says whether there was anything. */
    @CanIgnoreReturnValue
    boolean dispatch(int result, List<EqEntry> event) {
        if (result > 0) {
            handleEvent(event.get(0));
        } else if (result == Errno.EAVAIL.result()) {
            handleError();
        }
        return result != EAGAIN;
    }

    @Upstream("rxm_handle_event")
    private void handleEvent(EqEntry event) {
        switch (event.kind()) {
            case CONNREQ -> processConnreq(heap.attached(event.fid(), PeerLink.class));
            case CONNECTED -> processConnect(event.fid());
            case SHUTDOWN -> processShutdown(connectionOf(event.fid()));
            case NOTIFY, ERROR -> {}
        }
    }

    @Upstream("rxm_handle_error")
    private void handleError() {
        List<EqEntry> entry = new ArrayList<>(1);
        if (ep.core.msgEq().readEntry(true, false, entry::add) > 0) {
            RdmConn connection = connectionOf(entry.get(0).fid());
            if (entry.get(0).error() == Errno.ECONNREFUSED.number()) {
                processReject(connection);
            } else if (ep.version.has(RxmFix.RXM_FAILED_CONNECT_RESETS)) {
                processShutdown(connection);
            }
        }
    }

    private RdmConn connectionOf(long fid) {
        return new RdmConn(heap, ep.domain.fabric.core().contextOf(fid));
    }

    @Upstream("rxm_process_connect")
    private void processConnect(long fid) {
        RdmConn connection = connectionOf(fid);
        if (connection.get(RdmConn.STATE) == CONNECTING) {
            connection.set(RdmConn.REMOTE_PID, connection.endpoint().remotePid());
        }
        ep.add(RxmEp.CONNECTING_CNT, -1);
        connection.set(RdmConn.STATE, CONNECTED);
    }

    @Upstream("rxm_process_reject")
    private void processReject(RdmConn connection) {
        if (connection.get(RdmConn.STATE) == CONNECTING) {
            closeConn(connection);
            map.free(connection);
        }
    }

    @Upstream("rxm_process_shutdown")
    private void processShutdown(RdmConn connection) {
        if (connection.get(RdmConn.STATE) != IDLE) {
            closeConn(connection);
            map.free(connection);
        }
    }

    @Upstream("rxm_process_connreq")
    private void processConnreq(PeerLink request) {
        long peer = map.av().getPeer(request.peer());
        RdmConn connection = peer == 0 ? null : map.add(peer);
        if (connection != null && isIgnored(connection)) {
            ep.domain
                    .sim()
                    .note(() -> ep.name() + " neither accepts nor rejects the request of "
                            + request.peer().name());
        } else if (connection == null || !givesWay(connection, request) || !accept(connection, request)) {
            request.close();
        }
        if (peer != 0) {
            map.av().putPeer(peer);
        }
    }

    private boolean isIgnored(RdmConn connection) {
        return !ep.version.has(RxmFix.RXM_NEW_REQUEST_REPLACES) && connection.get(RdmConn.STATE) >= ACCEPTING;
    }

    /** Whether a request replaces what there is: it wins a simultaneous connect, or may come from a new process. */
    private boolean givesWay(RdmConn connection, PeerLink request) {
        long state = connection.get(RdmConn.STATE);
        if (state == CONNECTING) {
            return request.peer().hasHigherAddress();
        }
        return state == IDLE
                || !ep.version.has(RxmFix.RXM_REQUEST_HAS_PID)
                || connection.get(RdmConn.REMOTE_PID) != request.process();
    }

    private boolean accept(RdmConn connection, PeerLink request) {
        closeUnlessIdle(connection);
        connection.set(RdmConn.REMOTE_PID, request.process());
        if (openConn(connection, request) == 0) {
            if (connection.endpoint().accept() == 0) {
                startHandshake(connection, ACCEPTING);
                return true;
            }
            closeConn(connection);
        }
        map.free(connection);
        return false;
    }

    private void closeUnlessIdle(RdmConn connection) {
        if (connection.get(RdmConn.STATE) != IDLE) {
            closeConn(connection);
        }
    }

    @Upstream("rxm_close_conn")
    private void closeConn(RdmConn connection) {
        if (!ep.version.has(RxmFix.RXM_UTIL_SRX)) {
            new RxmQueueSar(ep).dropUnfinished(connection);
        } else if (!ep.version.has(RxmFix.CLOSE_FAILS_SEGMENTS)) {
            new RxmSar(ep).dropUnfinished(connection);
        }
        boolean flushesFirst = ep.version.has(RxmFix.RXM_CLOSE_FLUSHES_FIRST);
        if (flushesFirst) {
            ep.progress.flushMsgCq();
        }
        connection.endpoint().close();
        if (ep.version.has(RxmFix.RENDEZVOUS_CHECKS_CONNECTION)) {
            connection.set(RdmConn.MSG_EP, 0);
        }
        // close-ends-rendezvous must first see what the close has cancelled, or it would fail that twice.
        if (!flushesFirst || ep.version.has(RxmFix.CLOSE_ENDS_RENDEZVOUS)) {
            ep.progress.flushMsgCq();
        }
        if (ep.version.has(RxmFix.CLOSE_ENDS_RENDEZVOUS)) {
            ep.rendezvous.failAllOn(connection);
        }
        if (ep.version.has(RxmFix.CLOSE_FAILS_SEGMENTS)) {
            new RxmSar(ep).failUnfinished(connection);
        }
        if (ep.version.has(RxmFix.CLOSE_DROPS_REQUESTS)) {
            ep.receives().dropRequestsFrom(connection);
        }
        connection.set(RdmConn.MSG_EP, 0);
        long state = connection.get(RdmConn.STATE);
        if (state == CONNECTING || state == ACCEPTING) {
            ep.add(RxmEp.CONNECTING_CNT, -1);
        }
        connection.set(RdmConn.STATE, IDLE);
    }

    /** Unlike the rest of this class, it takes the lock itself. */
    @Upstream("rxm_freeall_conns")
    void freeallConns() {
        if (ep.version.has(RxmFix.RXM_CLOSE_WITHOUT_AV) && ep.av() == null) {
            return;
        }
        ep.lock().lock();
        RxmAv.maxPeers(heap, map.av());
        map.freeAll(this::closeUnlessIdle);
        ep.lock().unlock();
    }
}
