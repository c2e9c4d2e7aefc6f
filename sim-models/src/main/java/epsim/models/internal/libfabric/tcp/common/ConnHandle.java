package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.tcp.socket.Pollable;
import epsim.models.internal.libfabric.tcp.socket.Socket;

/**
 * {@code tcpx_conn_handle} or {@code xnet_conn_handle}: a socket that a passive endpoint has accepted. Its connection request is read
 * by a later progress, whether or not the passive endpoint is still open.
 */
public abstract class ConnHandle extends Pointer implements PollTarget, Pollable {
    private static final Struct HANDLE = Struct.named("conn_handle");
    private static final Field PEP = HANDLE.field("pep");

    public final Socket socket;
    private final PassiveEp pep;
    private final PollSet sockets;

    protected ConnHandle(Heap heap, String name, PassiveEp pep, Socket socket, PollSet sockets) {
        super(heap, heap.calloc(HANDLE.size(), name));
        this.pep = pep;
        this.socket = socket;
        this.sockets = sockets;
        heap.attach(address(), this);
        set(PEP, pep.address());
    }

    public final void awaitRequest() {
        sockets.watch(this, new PollSet.Event(address(), true, false));
    }

    /** For our {@code close-drops-accepted-sockets}: drops those of {@code pep} whose request has not been read. */
    public static void dropAllOf(PassiveEp pep, PollSet sockets) {
        for (Pollable watched : sockets.descriptors()) {
            if (watched instanceof ConnHandle handle && handle.pep.equals(pep)) {
                sockets.remove(handle);
                handle.reject();
            }
        }
    }

    /** Follows the pointer to the passive endpoint, and stops watching the socket. */
    protected final void readRequest() {
        heap.read(get(PEP), PassiveEp.PROGRESS);
        sockets.remove(this);
    }

    final void touch() {
        get(PEP);
    }

    final void reject() {
        touch();
        socket.close();
        heap.free(address());
    }

    /** The request arrives together with the connection. */
    @Override
    public final boolean isReadable() {
        return true;
    }

    @Override
    public final boolean isWritable() {
        return false;
    }
}
