package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.ofi.Slist;
import org.jspecify.annotations.Nullable;

/**
 * The sends and RMA reads of a {@link TcpEp}: the one that is being written, those behind it, and the reads that await
 * a response.
 */
public final class TcpSends extends Pointer {
    private static final int HEADER_SIZE = 16;

    private static final Struct SENDS = Struct.named("tcp_ep");
    private static final Field CURRENT = SENDS.field("cur_tx.entry");
    private static final Field DONE = SENDS.field("cur_tx.done");
    private static final Field TX_QUEUE = SENDS.field("tx_queue", Slist.SIZE);
    private static final Field RMA_READ_QUEUE = SENDS.field("rma_read_queue", Slist.SIZE);
    public static final int SIZE = (int) SENDS.size();

    public final Slist reads;
    private final TcpEp ep;
    private final Slist queue;

    public TcpSends(Sim sim, long address, TcpEp ep) {
        super(sim.heap(), address);
        this.ep = ep;
        queue = new Slist(sim, at(TX_QUEUE), Xfer.ENTRY);
        reads = new Slist(sim, at(RMA_READ_QUEUE), Xfer.ENTRY);
    }

    public @Nullable Xfer current() {
        return Xfer.orNull(heap, get(CURRENT));
    }

    /** Queues a send, and says whether it is the current one, which the caller should start at once. */
    public boolean add(Xfer xfer) {
        long response = xfer.get(Xfer.RESPONSE);
        if (response != 0) {
            reads.insertTail(response);
        }
        if (current() != null) {
            queue.insertTail(xfer.address());
            return false;
        }
        start(xfer.address());
        return true;
    }

    private void start(long xfer) {
        set(CURRENT, xfer);
        set(DONE, 0);
    }

    /** Writes what the socket takes of the current send. Returns 0 once all has gone, or a negative error. */
    public int write(Xfer xfer) {
        long length = xfer.get(Xfer.CAPACITY);
        if (xfer.get(Xfer.RESPONSE) != 0) {
            return ep.socket.sendReadRequest(length);
        }
        long done = get(DONE);
        long written = ep.socket.write(HEADER_SIZE + length - done, done == 0);
        if (written < 0) {
            return (int) written;
        }
        if (length > 0) {
            heap.readRange(xfer.get(Xfer.BUFFER), length);
        }
        if (add(DONE, written) != HEADER_SIZE + length) {
            return TcpEp.EAGAIN;
        }
        PeerProtocol protocol = ep.localAddress().protocol();
        if (protocol != null) {
            protocol.onWritten(ep.socket, xfer.get(Xfer.CONTEXT));
        }
        return 0;
    }

    /** Ends the current send with the result of {@link #write}, and makes the next one current. */
    public void finish(Xfer xfer, int result) {
        Xfer response = Xfer.orNull(heap, xfer.get(Xfer.RESPONSE));
        if (result != 0) {
            ep.reportError(xfer, Errno.of(result));
        } else if (response != null) {
            response.clearBits(Xfer.FLAGS, Xfer.INTERNAL);
        } else {
            ep.reportSuccess(xfer);
        }
        ep.free(xfer);
        start(queue.removeHead());
    }

    /** Cancels the current send, the queued ones, and the reads that await a response. */
    public void flush() {
        Xfer xfer = current();
        if (xfer != null) {
            ep.fail(xfer, Errno.ECANCELED);
            set(CURRENT, 0);
        }
        ep.flush(queue);
        ep.flush(reads);
    }
}
