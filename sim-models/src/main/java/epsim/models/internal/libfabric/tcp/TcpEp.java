package epsim.models.internal.libfabric.tcp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Segment;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.UtilEp;
import epsim.models.internal.libfabric.util.UtilEq;
import org.jspecify.annotations.Nullable;

/**
 * A MSG endpoint of either generation: its socket, its state and its entries. The steps that both generations take
 * alike, here and in {@link TcpSends} and {@link TcpReceives}, are no frames; the subclasses call them under upstream's
 * names, with the right lock held.
 */
public abstract class TcpEp extends UtilEp implements Port.Owner {
    static final long IDLE = 0;
    static final long CONNECTING = 1;
    static final long REQUEST_SENT = 2;
    static final long REQUEST_RECEIVED = 3;
    static final long ACCEPTING = 4;
    static final long CONNECTED = 5;
    static final long DISCONNECTED = 6;

    static final int EAGAIN = Errno.EAGAIN.result();

    private static final Struct EP = UtilEp.extend("tcp_ep");
    private static final Field CONTEXT = EP.field("context");
    static final Field STATE = EP.field("state");
    static final Field SRX = EP.field("srx");
    private static final Field SENDS = EP.field("tx", TcpSends.SIZE);
    private static final Field RECEIVES = EP.field("rx", TcpReceives.SIZE);

    final TcpVersion version;
    final Socket socket;
    final TcpSends sends;
    final TcpReceives receives;
    private final Port port;

    TcpEp(TcpDomain domain, long address, String name, Port port, @Nullable Socket request) {
        super(domain, address, name);
        version = domain.tcpVersion;
        this.port = port;
        socket = request == null ? port.openSocket() : request;
        sends = new TcpSends(sim, at(SENDS), this);
        receives = new TcpReceives(sim, at(RECEIVES), this);
        set(STATE, request == null ? IDLE : REQUEST_RECEIVED);
    }

    static Struct layout(String name) {
        return after(name, "tcp_ep", EP.size());
    }

    /** {@code fid->context} of the endpoint that an event names. */
    static long contextOf(Heap heap, long fid) {
        return heap.read(fid, CONTEXT);
    }

    public final void setContext(long context) {
        set(CONTEXT, context);
    }

    @Override
    public final Port port() {
        return port;
    }

    /** The process id in the peer's connection data. */
    public final long remoteProcess() {
        return socket.process();
    }

    public final void bind(SharedReceives shared) {
        set(SRX, shared.address());
    }

    @Override
    public final int enable() {
        return txCq() == null || rxCq() == null ? Errno.ENOCQ.result() : 0;
    }

    /** {@code fi_accept}, for an endpoint that was made from a connection request. */
    public abstract int accept();

    abstract @Nullable Xfer allocate(boolean transmit);

    abstract void reportSuccess(Xfer xfer);

    abstract void reportError(Xfer xfer, Errno error);

    abstract void free(Xfer xfer);

    final void fail(Xfer xfer, Errno error) {
        reportError(xfer, error);
        free(xfer);
    }

    /** An entry for an application's send or receive, or null if the pool cannot grow. */
    final @Nullable Xfer prepare(Transfer transfer, boolean transmit) {
        Xfer xfer = allocate(transmit);
        if (xfer != null) {
            xfer.describe(transfer, transmit ? 0 : Xfer.RECEIVE);
        }
        return xfer;
    }

    /** The request of an RMA read, which points to the entry for the response; or null. */
    final @Nullable Xfer prepareRead(Transfer transfer) {
        Xfer request = prepare(transfer, true);
        if (request == null) {
            return null;
        }
        Xfer response = allocate(true);
        if (response == null) {
            free(request);
            return null;
        }
        // Until the request has gone, an error belongs to the request alone.
        response.describe(transfer, Xfer.INTERNAL);
        request.set(Xfer.RESPONSE, response.address());
        return request;
    }

    final void flush(Slist queue) {
        Loop loop = sim.loop();
        while (!queue.isEmpty()) {
            loop.lap();
            fail(new Xfer(heap, queue.removeHead()), Errno.ECANCELED);
        }
    }

    /** Reads the peer's answer to a connection request. */
    final int readAnswer() {
        Segment segment = socket.read();
        if (segment == null) {
            return EAGAIN;
        }
        if (segment instanceof Segment.Accepted) {
            return 0;
        }
        return (segment instanceof Segment.Rejected ? Errno.ECONNREFUSED : Errno.EIO).result();
    }

    /** The event that ends a connection: an error entry if {@code error} is not 0. */
    static UtilEq.Kind endOfConnection(int error) {
        return error == 0 ? UtilEq.Kind.SHUTDOWN : UtilEq.Kind.ERROR;
    }
}
