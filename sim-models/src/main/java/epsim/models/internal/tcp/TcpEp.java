package epsim.models.internal.tcp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Ref;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.ofi.Slist;
import epsim.models.internal.tcp.socket.Envelope;
import epsim.models.internal.tcp.socket.Layer;
import epsim.models.internal.tcp.socket.Port;
import epsim.models.internal.tcp.socket.Segment;
import epsim.models.internal.tcp.socket.Socket;
import epsim.models.internal.util.UtilEp;
import epsim.models.internal.util.UtilEq;
import org.jspecify.annotations.Nullable;

/**
 * A MSG endpoint of either generation: its socket, its queues, and the steps of the data path that both take alike.
 * These steps are no frames; the subclasses call them under upstream's names, with the right lock held.
 */
public abstract class TcpEp extends UtilEp implements Port.Owner {
    static final long IDLE = 0;
    static final long CONNECTING = 1;
    static final long REQUEST_SENT = 2;
    static final long REQUEST_RECEIVED = 3;
    static final long ACCEPTING = 4;
    static final long CONNECTED = 5;
    static final long DISCONNECTED = 6;

    static final long NO_HEADER = 0;
    static final long MESSAGE = 1;
    static final long TAGGED_MESSAGE = 2;
    static final long READ_RESPONSE = 3;

    static final int EAGAIN = Errno.EAGAIN.result();

    private static final int HEADER_SIZE = 16;
    private static final int RECEIVE_QUEUE_SIZE = 256;

    private static final Struct EP = UtilEp.extend("tcp_ep");
    private static final Field CONTEXT = EP.field("context");
    static final Field STATE = EP.field("state");
    static final Field SRX = EP.field("srx");
    static final Field CUR_TX = EP.field("cur_tx.entry");
    private static final Field TX_DONE = EP.field("cur_tx.done");
    static final Field CUR_RX = EP.field("cur_rx.entry");
    static final Field RX_HEADER = EP.field("cur_rx.handler");
    static final Field RX_SIZE = EP.field("cur_rx.size");
    static final Field RX_TAG = EP.field("cur_rx.tag");
    static final Field RX_DONE = EP.field("cur_rx.done");
    static final Field RX_AVAILABLE = EP.field("rx_avail");
    private static final Field RX_QUEUE = EP.field("rx_queue", Slist.SIZE);
    private static final Field TX_QUEUE = EP.field("tx_queue", Slist.SIZE);
    private static final Field RMA_READ_QUEUE = EP.field("rma_read_queue", Slist.SIZE);

    final TcpVersion version;
    final Socket socket;
    final Slist rxQueue;
    final Slist txQueue;
    final Slist readQueue;
    private final Port port;
    private final Ref<Envelope> envelope;

    TcpEp(TcpDomain domain, long address, String name, Port port, @Nullable Socket request) {
        super(domain, address, name);
        version = domain.tcpVersion;
        this.port = port;
        socket = request == null ? port.openSocket() : request;
        envelope = sim.ref();
        rxQueue = new Slist(sim, at(RX_QUEUE), Xfer.ENTRY);
        txQueue = new Slist(sim, at(TX_QUEUE), Xfer.ENTRY);
        readQueue = new Slist(sim, at(RMA_READ_QUEUE), Xfer.ENTRY);
        set(STATE, request == null ? IDLE : REQUEST_RECEIVED);
        set(RX_AVAILABLE, RECEIVE_QUEUE_SIZE);
    }

    static Struct layout(String name) {
        return after(name, "tcp_ep", EP.size());
    }

    /** {@code fid->context} of the endpoint that an event names. */
    public static long contextOf(Heap heap, long fid) {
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

    public final void bind(SharedReceives receives) {
        set(SRX, receives.address());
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

    final @Nullable Xfer current(Field direction) {
        return Xfer.orNull(heap, get(direction));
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

    /** Queues a receive if there is room. */
    final boolean queueReceive(Xfer xfer) {
        if (get(RX_AVAILABLE) == 0) {
            return false;
        }
        rxQueue.insertTail(xfer.address());
        add(RX_AVAILABLE, -1);
        return true;
    }

    final @Nullable Xfer takeOwnReceive() {
        if (rxQueue.isEmpty()) {
            return null;
        }
        add(RX_AVAILABLE, 1);
        return new Xfer(heap, rxQueue.removeHead());
    }

    /** Only a receive that no message has matched can be cancelled. */
    final void cancelReceive(long context) {
        Xfer xfer = Xfer.orNull(heap, rxQueue.removeFirstMatch(entry -> heap.read(entry, Xfer.CONTEXT) == context));
        if (xfer != null) {
            add(RX_AVAILABLE, 1);
            fail(xfer, Errno.ECANCELED);
        }
    }

    /** Queues a send, and says whether it is the current one, which the caller should start at once. */
    final boolean queueSend(Xfer xfer) {
        long response = xfer.get(Xfer.RESPONSE);
        if (response != 0) {
            readQueue.insertTail(response);
        }
        if (get(CUR_TX) != 0) {
            txQueue.insertTail(xfer.address());
            return false;
        }
        startSend(xfer.address());
        return true;
    }

    private void startSend(long xfer) {
        set(CUR_TX, xfer);
        set(TX_DONE, 0);
    }

    /** Writes what the socket takes of the current send. Returns 0 once all has gone, or a negative error. */
    final int writeCurrent(Xfer xfer) {
        long length = xfer.get(Xfer.CAPACITY);
        if (xfer.get(Xfer.RESPONSE) != 0) {
            return socket.sendReadRequest(length);
        }
        long done = get(TX_DONE);
        long written = socket.write(HEADER_SIZE + length - done, done == 0);
        if (written < 0) {
            return (int) written;
        }
        if (length > 0) {
            heap.readRange(xfer.get(Xfer.BUFFER), length);
        }
        if (add(TX_DONE, written) != HEADER_SIZE + length) {
            return EAGAIN;
        }
        Layer layer = port.layer();
        if (layer != null) {
            layer.onWritten(socket, xfer.get(Xfer.CONTEXT));
        }
        return 0;
    }

    /** Ends the current send with the result of {@link #writeCurrent}, and makes the next one current. */
    final void finishSend(Xfer xfer, int result) {
        Xfer response = Xfer.orNull(heap, xfer.get(Xfer.RESPONSE));
        if (result != 0) {
            reportError(xfer, Errno.of(result));
        } else if (response != null) {
            response.clearBits(Xfer.FLAGS, Xfer.INTERNAL);
        } else {
            reportSuccess(xfer);
        }
        free(xfer);
        startSend(txQueue.removeHead());
    }

    /** Reads the header of the next message into {@code cur_rx}. */
    final int readHeader() {
        Segment segment = socket.read();
        if (!(segment instanceof Segment.Header header)) {
            return segment == null ? EAGAIN : Errno.ENOTCONN.result();
        }
        long message = header.tag().isPresent() ? TAGGED_MESSAGE : MESSAGE;
        set(RX_HEADER, header.readResponse() ? READ_RESPONSE : message);
        set(RX_SIZE, header.length());
        set(RX_TAG, header.tag().orElse(0));
        set(RX_DONE, 0);
        envelope.set(header.envelope().orElse(null));
        return 0;
    }

    /** Whether a header has been read for which there is no buffer. */
    final boolean hasUnexpected() {
        return get(RX_HEADER) != NO_HEADER && get(CUR_RX) == 0;
    }

    final boolean fits(Xfer xfer) {
        return envelope.get() != null || get(RX_SIZE) <= xfer.get(Xfer.CAPACITY);
    }

    final void startReceive(Xfer xfer) {
        sim.note(() -> name() + " starts to receive " + get(RX_SIZE) + " bytes with " + xfer);
        xfer.set(Xfer.MESSAGE_SIZE, get(RX_SIZE));
        set(CUR_RX, xfer.address());
    }

    /** Reads payload into the current receive, as far as that has room. Returns 0 once all has come. */
    final int readPayload(Xfer xfer) {
        long done = get(RX_DONE);
        if (done == get(RX_SIZE)) {
            return 0;
        }
        Segment segment = socket.read();
        if (!(segment instanceof Segment.Payload payload)) {
            return segment == null ? EAGAIN : Errno.ENOTCONN.result();
        }
        Envelope wrapped = envelope.get();
        if (wrapped == null) {
            xfer.store(done, payload.length());
        } else {
            wrapped.writeTo(heap, xfer.get(Xfer.BUFFER));
        }
        return add(RX_DONE, payload.length()) == get(RX_SIZE) ? 0 : EAGAIN;
    }

    final void resetReceive() {
        set(RX_HEADER, NO_HEADER);
        set(CUR_RX, 0);
    }

    /** Cancels the current send, the queued ones, and the reads that await a response. */
    final void flushSends() {
        Xfer xfer = current(CUR_TX);
        if (xfer != null) {
            fail(xfer, Errno.ECANCELED);
            set(CUR_TX, 0);
        }
        flush(txQueue);
        flush(readQueue);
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
