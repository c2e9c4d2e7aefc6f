package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.ofi.Slist;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link TcpEp} transmits: the entry that is being written, those behind it, and those that await a response or an
 * acknowledgement.
 */
public final class TcpSends extends Pointer {
    static final int HEADER_SIZE = 16;

    private static final Struct SENDS = Struct.named("tcp_ep");
    private static final Field CUR_TX_ENTRY = SENDS.field("cur_tx.entry");
    private static final Field DONE = SENDS.field("cur_tx.done");
    private static final Field TX_QUEUE = SENDS.field("tx_queue", Slist.SIZE);
    private static final Field RMA_READ_QUEUE = SENDS.field("rma_read_queue", Slist.SIZE);
    private static final Field PRIORITY_QUEUE = SENDS.field("priority_queue", Slist.SIZE);
    private static final Field NEED_ACK_QUEUE = SENDS.field("need_ack_queue", Slist.SIZE);
    static final int SIZE = (int) SENDS.size();

    public final Slist rmaReadQueue;
    private final TcpEp ep;
    private final Slist txQueue;
    private final Slist priorityQueue;
    private final Slist needAckQueue;

    public TcpSends(Sim sim, long address, TcpEp ep) {
        super(sim.heap(), address);
        this.ep = ep;
        txQueue = new Slist(sim, at(TX_QUEUE), Xfer.ENTRY);
        priorityQueue = new Slist(sim, at(PRIORITY_QUEUE), Xfer.ENTRY);
        needAckQueue = new Slist(sim, at(NEED_ACK_QUEUE), Xfer.ENTRY);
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
            Slist queue = xfer.is(Xfer.INTERNAL_XFER) ? priorityQueue : txQueue;
            queue.insertTail(xfer.address());
            return false;
        }
        start(xfer.address());
        return true;
    }

    /** Takes the current send out of the reach of {@link #flush}. The caller must still {@link #finish} it. */
    public void forgetCurrent() {
        set(CUR_TX_ENTRY, 0);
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
        RemoteAccess region = xfer.access();
        if (memory != 0) {
            heap.readRange(memory, length);
        } else if (region != null) {
            region.copy(0, length);
        }
        if (add(DONE, written) != HEADER_SIZE + length) {
            return TcpEp.EAGAIN;
        }
        if (xfer.is(Xfer.NEED_ACK)) {
            ep.socket.awaitAck();
        }
        PeerProtocol protocol = ep.localAddress().protocol();
        if (protocol != null && xfer.is(Xfer.SEND)) {
            protocol.onWritten(ep.socket, xfer.get(Xfer.CONTEXT), memory);
        }
        return 0;
    }

    /** Ends the current send with the result of {@link #write}, and makes the next one current. */
    public void finish(Xfer xfer, int result) {
        Xfer response = Xfer.orNull(heap, xfer.get(Xfer.RESP_ENTRY));
        if (result != 0) {
            ep.fail(xfer, Errno.of(result));
        } else if (xfer.is(Xfer.NEED_ACK)) {
            needAckQueue.insertTail(xfer.address());
        } else if (response != null) {
            response.clearBits(Xfer.CTRL_FLAGS, Xfer.INTERNAL_XFER);
            ep.free(xfer);
        } else {
            ep.reportSuccess(xfer);
            ep.free(xfer);
        }
        start(priorityQueue.isEmpty() ? txQueue.removeHead() : priorityQueue.removeHead());
    }

    /** Completes the oldest entry that awaits an acknowledgement, whose header has been read. */
    public void acknowledged() {
        Xfer xfer = new Xfer(heap, needAckQueue.removeHead());
        ep.reportSuccess(xfer);
        ep.free(xfer);
        ep.receives.reset();
    }

    /** Fails the entries that await an acknowledgement. */
    public void failUnacknowledged() {
        while (!needAckQueue.isEmpty()) {
            ep.fail(new Xfer(heap, needAckQueue.removeHead()), Errno.ENOTCONN);
        }
    }

    /** Cancels them all. */
    public void flush() {
        Xfer xfer = current();
        if (xfer != null) {
            ep.discard(xfer);
            forgetCurrent();
        }
        ep.flush(txQueue);
        ep.flush(priorityQueue);
        ep.flush(rmaReadQueue);
        ep.flush(needAckQueue);
    }
}
