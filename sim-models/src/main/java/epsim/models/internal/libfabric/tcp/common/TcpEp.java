package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Segment;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.UtilEp;
import org.jspecify.annotations.Nullable;

/**
 * A MSG endpoint of either generation: its socket, its state and its entries. The steps that both generations take
 * alike, here and in {@link TcpSends} and {@link TcpReceives}, are no frames; the subclasses call them under upstream's
 * names, with the right lock held.
 */
public abstract class TcpEp extends UtilEp implements MsgEp, Reachable {
    public static final long IDLE = 0;
    public static final long CONNECTING = 1;
    public static final long REQ_SENT = 2;
    public static final long RCVD_REQ = 3;
    public static final long ACCEPTING = 4;
    public static final long CONNECTED = 5;
    public static final long DISCONNECTED = 6;

    public static final int EAGAIN = Errno.EAGAIN.result();

    private static final Struct EP = UtilEp.extend("tcp_ep");
    private static final Field CONTEXT = EP.field("context");
    public static final Field STATE = EP.field("state", 4);
    /** Only {@code close-reports-nothing} has it. */
    private static final Field SILENT = EP.field("silent", 4);

    public static final Field SRX = EP.field("srx");
    private static final Field SENDS = EP.field("tx", TcpSends.SIZE);
    private static final Field RECEIVES = EP.field("rx", TcpReceives.SIZE);

    public final TcpVersion version;
    public final Socket socket;
    public final TcpSends sends;
    public final TcpReceives receives;
    private final Port port;

    public TcpEp(TcpDomain domain, long address, String name, LocalAddress local, @Nullable PeerLink request) {
        super(domain, address, name);
        version = domain.tcpVersion;
        port = (Port) local;
        socket = request == null ? port.openSocket() : (Socket) request;
        sends = new TcpSends(sim, at(SENDS), this);
        receives = new TcpReceives(sim, at(RECEIVES), this);
        set(STATE, request == null ? IDLE : RCVD_REQ);
    }

    public static Struct layout(String name) {
        return after(name, "tcp_ep", EP.size());
    }

    /** {@code fid->context} of the endpoint that an event names. */
    public static long contextOf(Heap heap, long fid) {
        return heap.read(fid, CONTEXT);
    }

    @Override
    public final void setContext(long context) {
        set(CONTEXT, context);
    }

    @Override
    public final Port localAddress() {
        return port;
    }

    @Override
    public final long remotePid() {
        return socket.process();
    }

    @Override
    public final void bind(MsgSrx shared) {
        set(SRX, shared.address());
    }

    @Override
    public final int enable() {
        return txCq() == null || rxCq() == null ? Errno.ENOCQ.result() : 0;
    }

    public abstract @Nullable Xfer allocate(boolean transmit);

    public abstract void reportSuccess(Xfer xfer);

    public abstract void reportError(Xfer xfer, Errno error);

    public abstract void free(Xfer xfer);

    /** Close calls it for our {@code close-reports-nothing}. rxm needs the entries, to get its buffers back. */
    public final void stopReporting() {
        if (version.has(TcpFix.CLOSE_REPORTS_NOTHING) && port.protocol() == null) {
            set(SILENT, 1);
        }
    }

    protected final boolean isSilent() {
        return version.has(TcpFix.CLOSE_REPORTS_NOTHING) && get(SILENT) != 0;
    }

    public final void fail(Xfer xfer, Errno error) {
        reportError(xfer, error);
        free(xfer);
    }

    /** An entry for an application's send or receive, or null if the pool cannot grow. */
    public final @Nullable Xfer prepare(Transfer transfer, boolean transmit) {
        Xfer xfer = allocate(transmit);
        if (xfer != null) {
            xfer.describe(transfer, transmit ? 0 : Xfer.RECV);
        }
        return xfer;
    }

    /** The request of an RMA read, which points to the entry for the response; or null. */
    public final @Nullable Xfer prepareRead(Transfer transfer) {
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
        response.describe(transfer, Xfer.INTERNAL_XFER);
        request.set(Xfer.RESP_ENTRY, response.address());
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
    public final int readAnswer() {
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
    public static EqEntry.Kind endOfConnection(int error) {
        return error == 0 ? EqEntry.Kind.SHUTDOWN : EqEntry.Kind.ERROR;
    }
}
