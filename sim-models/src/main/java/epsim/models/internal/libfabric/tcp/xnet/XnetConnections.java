package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.RdmConnMap;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilAv;
import epsim.models.internal.libfabric.util.UtilCntr;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** How an {@link XnetRdm} makes and ends its connections. The caller holds the progress lock. */
@Upstream(file = "prov/tcp/src/xnet_rdm_cm.c")
final class XnetConnections {
    private final XnetRdm rdm;
    private final RdmConnMap map;
    private final TcpVersion version;

    XnetConnections(XnetRdm rdm, RdmConnMap map) {
        this.rdm = rdm;
        this.map = map;
        version = rdm.boundDomain().tcpVersion;
    }

    RxmAv av() {
        return map.av();
    }

    /** Posts on the connection to an address. Until there is one, it dials, drives progress and asks for a retry. */
    int withConnection(long fiAddress, ToIntFunction<XnetEp> post) {
        RdmConn connection = addConn(av().peerAt(fiAddress));
        if (connection == null) {
            return Errno.ENOMEM.result();
        }
        int result = getConn(connection);
        return result != 0 ? result : post.applyAsInt(epOf(connection));
    }

    @Upstream("xnet_add_conn")
    private @Nullable RdmConn addConn(long peer) {
        av().touchPeer(peer);
        return map.add(peer);
    }

    @Upstream("xnet_get_conn")
    private int getConn(RdmConn connection) {
        int result = connection.hasEndpoint() ? 0 : connect(connection);
        if (result == 0 && epOf(connection).get(TcpEp.STATE) != TcpEp.CONNECTED) {
            rdm.rdm2Progress().runProgress();
            return TcpEp.EAGAIN;
        }
        return result;
    }

    @Upstream("xnet_get_rx_ep")
    @Nullable
    XnetEp getRxEp(long fiAddress) {
        long peer = av().peerAt(fiAddress);
        av().touchPeer(peer);
        RdmConn connection = map.find(peer);
        XnetEp ep = connection != null && connection.hasEndpoint() ? epOf(connection) : null;
        return ep != null && ep.get(TcpEp.STATE) == TcpEp.CONNECTED ? ep : null;
    }

    /** Follows the pointer unchecked. */
    private static XnetEp epOf(RdmConn connection) {
        return (XnetEp) connection.endpoint();
    }

    @Upstream("xnet_rdm_connect")
    private int connect(RdmConn connection) {
        int result = openConn(connection, null);
        return result != 0 ? result : epOf(connection).connect(map.remoteOf(connection));
    }

    @Upstream("xnet_open_conn")
    private int openConn(RdmConn connection, @Nullable Socket request) {
        XnetEp ep = XnetEp.open(rdm.boundDomain(), map.nameOf(connection), rdm.localAddress(), request, rdm);
        if (ep == null) {
            return Errno.ENOMEM.result();
        }
        ep.setContext(connection.address());
        ep.bind(rdm.srx());
        int result = ep.bind(rdm.boundCq(false, UtilCq.class), Endpoint.Direction.RECEIVE);
        if (result == 0) {
            result = ep.bind(rdm.boundCq(true, UtilCq.class), Endpoint.Direction.TRANSMIT);
        }
        for (Counter.Event event : Counter.Event.values()) {
            UtilCntr cntr = rdm.cntr(event);
            if (result == 0 && cntr != null) {
                result = ep.bind(cntr, Set.of(event));
            }
        }
        if (result != 0) {
            ep.close();
            return result;
        }
        ep.set(XnetEp.PEER, connection.get(RdmConn.PEER));
        connection.set(RdmConn.MSG_EP, ep.address());
        return 0;
    }

    /** An accepted request keeps the reference to the peer that it took, as upstream's does. */
    @Upstream("xnet_process_connreq")
    void processConnreq(Socket request) {
        long peer = av().getPeer(request.peer());
        RdmConn connection = peer == 0 ? null : addConn(peer);
        if (connection != null && givesWay(connection, request)) {
            closeConn(connection);
            connection.set(RdmConn.REMOTE_PID, request.process());
            if (openConn(connection, request) == 0 && epOf(connection).accept() == 0) {
                return;
            }
            closeAndFree(connection);
        }
        if (peer != 0) {
            av().putPeer(peer);
        }
        request.close();
    }

    /** Whether a request replaces what there is: it wins a simultaneous connect, or comes from a new process. */
    private boolean givesWay(RdmConn connection, Socket request) {
        long state = connection.hasEndpoint() ? epOf(connection).get(TcpEp.STATE) : TcpEp.IDLE;
        if (state == TcpEp.CONNECTING || state == TcpEp.REQ_SENT) {
            return request.peer().hasHigherAddress();
        }
        long known = connection.get(RdmConn.REMOTE_PID);
        boolean justConnected = known == 0 && version.has(TcpFix.TCP_CROSSED_REQUEST_REJECTED);
        return state != TcpEp.CONNECTED || (!justConnected && known != request.process());
    }

    void closeAndFree(RdmConn connection) {
        closeConn(connection);
        map.free(connection);
    }

    @Upstream("xnet_close_conn")
    private void closeConn(RdmConn connection) {
        if (connection.hasEndpoint()) {
            XnetEp ep = epOf(connection);
            boolean closesLast = version.has(TcpFix.TCP_CONNECTION_CLOSES_LAST);
            if (!closesLast) {
                ep.close();
            }
            XnetEvents events = rdm.rdm2Progress().events;
            if (version.has(TcpFix.TCP_CONNECTION_KEEPS_OTHER_EVENTS)) {
                events.removeWhere(XnetEvents.FID, ep.address());
            } else {
                events.removeWhere(XnetEvents.RDM, rdm.address());
            }
            // Upstream drops the endpoint's reference to this peer. The model counts only the connection's.
            ep.get(XnetEp.PEER);
            if (closesLast) {
                ep.close();
            }
            connection.set(RdmConn.MSG_EP, 0);
        }
    }

    @Upstream("xnet_freeall_conns")
    void freeallConns() {
        UtilAv av = rdm.av();
        if ((av == null && version.has(TcpFix.TCP_CLOSE_WITHOUT_AV))
                || (av instanceof XnetMplexAv && version.has(TcpFix.SUBDOMAINS_CLOSE_WITHOUT_ENGINE))) {
            return;
        }
        // Upstream tries every index below this, where the model walks a list.
        RxmAv.maxPeers(rdm.boundDomain().sim().heap(), rdm.boundAv(UtilAv.class));
        map.freeAll(connection -> {
            if (connection.hasEndpoint()) {
                epOf(connection).stopReporting();
            }
            closeConn(connection);
        });
    }
}
