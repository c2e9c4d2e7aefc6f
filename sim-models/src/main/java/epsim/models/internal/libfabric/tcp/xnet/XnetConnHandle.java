package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.tcp.common.PassiveEp;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.tcp.socket.Pollable;
import epsim.models.internal.libfabric.tcp.socket.Socket;

/**
 * {@code xnet_conn_handle}: a socket that an RDM endpoint has accepted. Its connection request is read by the next
 * progress of the domain, whether or not the endpoint is still open.
 */
@Upstream(file = "prov/tcp/src/xnet_cm.c")
final class XnetConnHandle extends Pointer implements PollTarget, Pollable {
    private static final Struct HANDLE = Struct.named("xnet_conn_handle");
    private static final Field PEP = HANDLE.field("pep");

    final Socket socket;
    private final XnetRdm rdm;
    private final XnetProgress progress;

    private XnetConnHandle(Heap heap, XnetRdm rdm, Socket socket) {
        super(heap, heap.calloc(HANDLE.size(), "xnet_conn_handle"));
        this.rdm = rdm;
        this.socket = socket;
        progress = rdm.rdm2Progress();
    }

    @Upstream("xnet_accept_sock")
    static void acceptSock(Heap heap, XnetRdm rdm, Socket socket) {
        XnetConnHandle handle = new XnetConnHandle(heap, rdm, socket);
        heap.attach(handle.address(), handle);
        handle.set(PEP, rdm.pep().address());
        handle.progress.sockets.watch(handle, new PollSet.Event(handle.address(), true, false));
    }

    /** All of our {@code close-drops-accepted-sockets}. */
    static void dropAllOf(XnetRdm rdm) {
        PollSet sockets = rdm.rdm2Progress().sockets;
        for (Pollable watched : sockets.descriptors()) {
            if (watched instanceof XnetConnHandle handle && handle.rdm.equals(rdm)) {
                sockets.remove(handle);
                handle.socket.close();
                handle.heap.free(handle.address());
            }
        }
    }

    @Override
    @Upstream(value = "xnet_run_conn", file = "prov/tcp/src/xnet_progress.c")
    public void onReady(PollSet.Event event) {
        heap.read(get(PEP), PassiveEp.PROGRESS);
        progress.sockets.remove(this);
        progress.events.eqWrite(rdm.address(), XnetEvents.REQUEST, address());
    }

    /** The request arrives together with the connection. */
    @Override
    public boolean isReadable() {
        return true;
    }

    @Override
    public boolean isWritable() {
        return false;
    }
}
