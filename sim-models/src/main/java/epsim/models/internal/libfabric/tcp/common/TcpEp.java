package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.RemoteAccess;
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
import java.util.Objects;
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
    /** The {@link ConnHandle} that it was opened for. */
    private static final Field REQUEST = EP.field("conn");

    private static final Field SENDS = EP.field("tx", TcpSends.SIZE);
    private static final Field RECEIVES = EP.field("rx", TcpReceives.SIZE);

    public final TcpVersion version;
    public final Socket socket;
    public final TcpSends sends;
    public final TcpReceives receives;
    private Listener.@Nullable Handle openedFor;
    public final TcpTransmits transmits;
    public final TcpTarget target;
    private final Port port;

    public TcpEp(TcpDomain domain, long address, String name, LocalAddress local, @Nullable PeerLink request) {
        super(domain, address, name);
        version = domain.tcpVersion;
        port = (Port) local;
        socket = request == null ? port.openSocket() : (Socket) request;
        sends = new TcpSends(sim, at(SENDS), this);
        receives = new TcpReceives(sim, at(RECEIVES), this);
        transmits = new TcpTransmits(heap, this);
        target = new TcpTarget(heap, this);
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
    public final long injectSize() {
        return version.injectSize();
    }

    @Override
    public final int enable() {
        return txCq() == null || rxCq() == null ? Errno.ENOCQ.result() : 0;
    }

    public abstract @Nullable Xfer allocate(boolean transmit);

    /** Queues an entry for the socket, and writes at once if it is the first. */
    public abstract void txQueueInsert(Xfer xfer);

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

    /** Ends an entry whose transfer has gone wrong. */
    public final void fail(Xfer xfer, Errno error) {
        cntrIncerr(xfer);
        reportError(xfer, error);
        free(xfer);
    }

    public final void cntrIncerr(Xfer xfer) {
        if (!xfer.is(Xfer.INTERNAL_XFER | Xfer.SAVED_XFER)) {
            xfer.count(false);
        }
    }

    /** Cancels an entry. Upstream does not tell its counter. */
    public final void discard(Xfer xfer) {
        if (version.has(TcpFix.COUNT_CANCELLATIONS) && !isSilent()) {
            cntrIncerr(xfer);
        }
        reportError(xfer, Errno.ECANCELED);
        free(xfer);
    }

    /** An entry for an application's receive, or null if the pool cannot grow. */
    public final @Nullable Xfer prepareReceive(Transfer transfer) {
        Xfer xfer = allocate(false);
        if (xfer != null) {
            xfer.describe(transfer, Xfer.RECV);
            xfer.countOn(cntr(Counter.Event.RECEIVE));
        }
        return xfer;
    }

    final void flush(Slist queue) {
        Loop loop = sim.loop();
        while (!queue.isEmpty()) {
            loop.lap();
            discard(new Xfer(heap, queue.removeHead()));
        }
    }

    /** Returns 0, or {@code -FI_EINVAL} if the region is closed. */
    final int verify(RemoteAccess memory) {
        return boundDomain().mrVerify(memory.key());
    }

    final void takeRequest(Listener.Handle request) {
        openedFor = request;
        request.take();
        set(REQUEST, request.address());
    }

    /** For our {@code close-frees-request}. */
    protected final void letGoOfRequest() {
        if (openedFor != null) {
            openedFor.holderCloses();
        }
    }

    /** Frees the request that it was opened for. Upstream does so only when {@code fi_accept} succeeds. */
    public final void freeRequest() {
        if (get(REQUEST) != 0) {
            Objects.requireNonNull(openedFor).free();
        }
        set(REQUEST, 0);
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
