package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.tcp.common.ConnHandle;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Socket;

/** A socket that an RDM endpoint has accepted. The next progress of the domain reads its request. */
@Upstream(file = "prov/tcp/src/xnet_cm.c")
final class XnetConnHandle extends ConnHandle {
    private final XnetRdm rdm;
    private final XnetEvents events;

    private XnetConnHandle(Heap heap, XnetRdm rdm, Socket socket) {
        super(heap, "xnet_conn_handle", rdm.pep(), socket, rdm.rdm2Progress().sockets);
        this.rdm = rdm;
        events = rdm.rdm2Progress().events;
    }

    @Upstream("xnet_accept_sock")
    static void acceptSock(Heap heap, XnetRdm rdm, Socket socket) {
        new XnetConnHandle(heap, rdm, socket).awaitRequest();
    }

    @Override
    @Upstream(value = "xnet_run_conn", file = "prov/tcp/src/xnet_progress.c")
    public void onReady(PollSet.Event event) {
        readRequest();
        events.eqWrite(rdm.address(), XnetEvents.REQUEST, address());
    }
}
