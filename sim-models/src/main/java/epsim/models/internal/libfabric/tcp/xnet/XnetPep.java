package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.tcp.common.Listener;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Socket;

/** An application's {@code xnet_pep}. The {@code xnet_progress} of its EQ accepts sockets, and reads their requests. */
@Upstream(file = "prov/tcp/src/xnet_pep.c")
final class XnetPep extends Listener {
    XnetPep(XnetFabric fabric, String name) {
        super(fabric, name);
    }

    private XnetProgress progress() {
        return ((XnetEq) eq()).progress;
    }

    @Override
    @Upstream(value = "xnet_accept_sock", file = "prov/tcp/src/xnet_cm.c")
    protected void accepted(Socket socket) {
        Handle handle = new Handle("xnet_conn_handle", socket, progress().sockets) {
            @Override
            @Upstream(value = "xnet_run_conn", file = "prov/tcp/src/xnet_progress.c")
            public void onReady(PollSet.Event event) {
                report();
            }
        };
        handle.awaitRequest();
    }

    @Override
    @Upstream("xnet_pep_reject")
    public int reject(Request request) {
        return refuse(request);
    }

    @Override
    @Upstream("xnet_pep_close")
    public int close() {
        if (pep().isListening()) {
            progress().lock.lock();
            leave(progress().sockets);
            progress().lock.unlock();
        }
        return free();
    }
}
