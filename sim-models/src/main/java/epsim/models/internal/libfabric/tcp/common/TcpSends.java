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
    private static final Field CUR_TX_ENTRY = SENDS.field("cur_tx.entry");
    private static final Field DONE = SENDS.field("cur_tx.done");
    private static final Field TX_QUEUE = SENDS.field("tx_queue", Slist.SIZE);
    private static final Field RMA_READ_QUEUE = SENDS.field("rma_read_queue", Slist.SIZE);
    static final int SIZE = (int) SENDS.size();

    public final Slist rmaReadQueue;
    private final TcpEp ep;
    private final Slist txQueue;

    public TcpSends(Sim sim, long address, TcpEp ep) {
        super(sim.heap(), address);
        this.ep = ep;
        txQueue = new Slist(sim, at(TX_QUEUE), Xfer.ENTRY);
        rmaReadQueue = new Slist(sim, at(RMA_READ_QUEUE), Xfer.ENTRY);
    }

    public @Nullable Xfer current() {
        return Xfer.orNull(heap, get(CUR_TX_ENTRY));
    }

    /** Queues a send, and says whether it is the current one, which the caller should start at once. */
    public boolean add(Xfer xfer) {
        long response = xfer.get(Xfer.RESP_ENTRY);
        if (response != 0) {
            rmaReadQueue.insertTail(response);
        }
        if (current() != null) {
            txQueue.insertTail(xfer.address());
            return false;
        }
        start(xfer.address());
        return true;
    }

    private void start(long xfer) {
        set(CUR_TX_ENTRY, xfer);
        set(DONE, 0);
    }

    /** Writes what the socket takes of the current send. Returns 0 once all has gone, or a negative error. */
    public int write(Xfer xfer) {
        long length = xfer.get(Xfer.IOV_LEN);
        if (xfer.get(Xfer.RESP_ENTRY) != 0) {
            return ep.socket.sendReadRequest(length);
        }
        long done = get(DONE);
        long written = ep.socket.write(HEADER_SIZE + length - done, done == 0);
        if (written < 0) {
            return (int) written;
        }
        long memory = length > 0 ? xfer.get(Xfer.IOV_BASE) : 0;
        heap.readRange(memory, length);
        if (add(DONE, written) != HEADER_SIZE + length) {
            return TcpEp.EAGAIN;
        }
        PeerProtocol protocol = ep.localAddress().protocol();
        if (protocol != null) {
            protocol.onWritten(ep.socket, xfer.get(Xfer.CONTEXT), memory);
        }
        return 0;
    }

    /** Ends the current send with the result of {@link #write}, and makes the next one current. */
    public void finish(Xfer xfer, int result) {
        Xfer response = Xfer.orNull(heap, xfer.get(Xfer.RESP_ENTRY));
        if (result != 0) {
            ep.reportError(xfer, Errno.of(result));
        } else if (response != null) {
            response.clearBits(Xfer.CTRL_FLAGS, Xfer.INTERNAL_XFER);
        } else {
            ep.reportSuccess(xfer);
        }
        ep.free(xfer);
        start(txQueue.removeHead());
    }

    /** Cancels the current send, the queued ones, and the reads that await a response. */
    public void flush() {
        Xfer xfer = current();
        if (xfer != null) {
            ep.fail(xfer, Errno.ECANCELED);
            set(CUR_TX_ENTRY, 0);
        }
        ep.flush(txQueue);
        ep.flush(rmaReadQueue);
    }
}
