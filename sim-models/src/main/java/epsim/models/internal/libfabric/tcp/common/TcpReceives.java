package epsim.models.internal.libfabric.tcp.common;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.socket.Segment;
import epsim.models.internal.libfabric.tcp.socket.Segment.Op;
import org.jspecify.annotations.Nullable;

/** The receives that were posted on a {@link TcpEp}, and the message that it is reading. */
public final class TcpReceives extends Pointer {
    private static final ImmutableList<Op> OPS = ImmutableList.copyOf(Op.values());
    private static final long WANTS_ACK = 1;
    private static final long HAS_DATA = 2;
    private static final int QUEUE_SIZE = 256;

    private static final Struct RECEIVES = Struct.named("tcp_ep");
    private static final Field CUR_RX_ENTRY = RECEIVES.field("cur_rx.entry");
    private static final Field HANDLER = RECEIVES.field("cur_rx.handler");
    public static final Field CUR_RX_SIZE = RECEIVES.field("cur_rx.size");
    public static final Field TAG = RECEIVES.field("cur_rx.tag");
    private static final Field FLAGS = RECEIVES.field("cur_rx.flags");
    static final Field RMA_IOV = RECEIVES.field("cur_rx.rma_iov");
    /** The context of the peek that has claimed the message. */
    public static final Field CLAIM_CTX = RECEIVES.field("cur_rx.claim_ctx");

    public static final Field DONE = RECEIVES.field("cur_rx.done");
    public static final Field RX_AVAIL = RECEIVES.field("rx_avail");
    private static final Field RX_QUEUE = RECEIVES.field("rx_queue", Slist.SIZE);
    static final int SIZE = (int) RECEIVES.size();

    private final Sim sim;
    private final TcpEp ep;
    private final Ref<Envelope> envelope;
    private final Slist rxQueue;

    public TcpReceives(Sim sim, long address, TcpEp ep) {
        super(sim.heap(), address);
        this.sim = sim;
        this.ep = ep;
        envelope = sim.ref();
        rxQueue = new Slist(sim, at(RX_QUEUE), Xfer.ENTRY);
        set(RX_AVAIL, QUEUE_SIZE);
    }

    /** Queues a receive if there is room. */
    public boolean post(Xfer xfer) {
        if (get(RX_AVAIL) == 0) {
            return false;
        }
        rxQueue.insertTail(xfer.address());
        add(RX_AVAIL, -1);
        return true;
    }

    public @Nullable Xfer takePosted() {
        if (rxQueue.isEmpty()) {
            return null;
        }
        add(RX_AVAIL, 1);
        return new Xfer(heap, rxQueue.removeHead());
    }

    /** Only a receive that no message has matched can be cancelled. */
    public void cancel(long context) {
        Xfer xfer = Xfer.orNull(heap, rxQueue.removeFirstMatch(entry -> heap.read(entry, Xfer.CONTEXT) == context));
        if (xfer != null) {
            add(RX_AVAIL, 1);
            ep.discard(xfer);
        }
    }

    /** Forgets the current message, and cancels the receives that no message has matched. */
    public void flush() {
        reset();
        ep.flush(rxQueue);
    }

    public @Nullable Xfer current() {
        return Xfer.orNull(heap, get(CUR_RX_ENTRY));
    }

    /** What the header that was read last announces, or null if the next one is due. */
    public @Nullable Op op() {
        long handler = get(HANDLER);
        if (handler == 0) {
            return null;
        }
        // Upstream's is a function pointer, so what freed memory holds in its place is followed.
        return handler > 0 && handler <= OPS.size() ? OPS.get((int) handler - 1) : heap.attached(handler, Op.class);
    }

    /** Whether the sender asked for {@code FI_DELIVERY_COMPLETE}. */
    public boolean wantsAck() {
        return hasAny(FLAGS, WANTS_ACK);
    }

    boolean hasRemoteData() {
        return hasAny(FLAGS, HAS_DATA);
    }

    /** Reads the header of the next message, unless it has one. Returns 0 or a negative error. */
    public int readHeader() {
        if (op() != null) {
            return 0;
        }
        Segment segment = ep.socket.read();
        if (!(segment instanceof Segment.Header header)) {
            return segment == null ? TcpEp.EAGAIN : Errno.ENOTCONN.result();
        }
        set(HANDLER, OPS.indexOf(header.op()) + 1);
        set(
                FLAGS,
                (header.flags().contains(TransmitFlag.DELIVERY_COMPLETE) ? WANTS_ACK : 0)
                        | (header.flags().contains(TransmitFlag.REMOTE_DATA) ? HAS_DATA : 0));
        set(RMA_IOV, header.rmaIov());
        set(CUR_RX_SIZE, header.length());
        set(TAG, header.tag().orElse(0));
        set(DONE, 0);
        envelope.set(header.envelope().orElse(null));
        return 0;
    }

    /** Whether a header has been read for which there is no buffer. */
    public boolean hasUnexpected() {
        return op() != null && current() == null;
    }

    public boolean fits(Xfer xfer) {
        return envelope.get() != null || get(CUR_RX_SIZE) <= xfer.get(Xfer.IOV_LEN);
    }

    public void start(Xfer xfer) {
        sim.note(() -> ep.name() + " starts to receive " + get(CUR_RX_SIZE) + " bytes with " + xfer);
        xfer.set(Xfer.HDR_SIZE, get(CUR_RX_SIZE));
        set(CUR_RX_ENTRY, xfer.address());
    }

    /** Reads the payload that has arrived into the current receive, as far as that has room. Returns 0 once all has come. */
    public int readPayload(Xfer xfer) {
        int result;
        do {
            result = readSegment(xfer);
        } while (result == TcpEp.EAGAIN && ep.socket.hasPrefetched());
        return result;
    }

    private int readSegment(Xfer xfer) {
        long done = get(DONE);
        if (done == get(CUR_RX_SIZE)) {
            return 0;
        }
        Segment segment = ep.socket.read();
        if (!(segment instanceof Segment.Payload payload)) {
            return segment == null ? TcpEp.EAGAIN : Errno.ENOTCONN.result();
        }
        Envelope wrapped = envelope.get();
        if (wrapped == null) {
            xfer.store(done, payload.length());
        } else {
            wrapped.writeTo(heap, xfer.get(Xfer.IOV_BASE));
        }
        return add(DONE, payload.length()) == get(CUR_RX_SIZE) ? 0 : TcpEp.EAGAIN;
    }

    /** As {@link #readPayload}, where the read asks for the whole buffer, and so also takes what follows the message. */
    public int readToFill(Xfer xfer) {
        long size = get(CUR_RX_SIZE);
        int result = get(DONE) < size ? readPayload(xfer) : 0;
        while (result == 0 && (get(DONE) > size || ep.socket.hasPrefetched())) {
            Segment segment = ep.socket.read();
            if (segment == null || segment instanceof Segment.End) {
                return segment == null ? TcpEp.EAGAIN : Errno.ENOTCONN.result();
            }
            long length = segment instanceof Segment.Payload payload ? payload.length() : TcpSends.HEADER_SIZE;
            result = add(DONE, length) < xfer.get(Xfer.IOV_LEN) ? 0 : Errno.ETRUNC.result();
        }
        return result;
    }

    public void reset() {
        set(HANDLER, 0);
        set(CLAIM_CTX, 0);
        set(CUR_RX_ENTRY, 0);
    }
}
