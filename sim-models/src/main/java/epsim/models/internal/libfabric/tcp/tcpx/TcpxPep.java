package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.Listener;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Socket;

/** {@code tcpx_pep}. Reading its EQ accepts sockets, and reads their requests. */
@Upstream(file = "prov/tcp/src/tcpx_ep.c")
final class TcpxPep extends Listener {
    TcpxPep(TcpxFabric fabric, String name) {
        super(fabric, name);
    }

    @Override
    @Upstream(value = "tcpx_accept", file = "prov/tcp/src/tcpx_conn_mgr.c")
    protected void accepted(Socket socket) {
        Handle handle = new Handle("tcpx_conn_handle", socket, ((TcpxEq) eq()).sockets) {
            @Override
            @Upstream(value = "tcpx_cm_recv_req", file = "prov/tcp/src/tcpx_conn_mgr.c")
            public void onReady(PollSet.Event event) {
                report();
            }
        };
        handle.awaitRequest();
    }

    @Override
    @Upstream("tcpx_pep_reject")
    public int reject(Request request) {
        return refuse(request);
    }

    @Override
    protected boolean keepsRequests() {
        return version.has(TcpFix.TCP_ACCEPT_FREES_REQUEST);
    }

    /** Unlike an endpoint's close, upstream's does not take the EQ's {@code close_lock}. */
    @Override
    @Upstream("tcpx_pep_fi_close")
    public int close() {
        if (hasEq()) {
            TcpxEq eq = (TcpxEq) eq();
            OfiLock lock = version.has(TcpFix.CLOSE_DROPS_ACCEPTED_SOCKETS) ? eq.closeLock : OfiLock.NONE;
            lock.lock();
            leave(eq.sockets);
            lock.unlock();
        }
        return free();
    }
}
