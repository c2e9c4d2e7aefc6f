package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Heap;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.RemoteAccess;

/**
 * What a {@link TcpEp} does for its peer without the application: it takes writes, answers reads, and acknowledges.
 * Each method returns 0 or a negative error. Any but {@code -FI_EAGAIN} ends the connection.
 */
public final class TcpTarget {
    private final Heap heap;
    private final TcpEp ep;

    TcpTarget(Heap heap, TcpEp ep) {
        this.heap = heap;
        this.ep = ep;
    }

    /** Makes the write whose header has been read the current receive. Only one with remote CQ data is reported. */
    public int startWrite() {
        Xfer xfer = ep.allocate(false);
        if (xfer == null) {
            return noEntry();
        }
        xfer.set(Xfer.CTRL_FLAGS, ep.receives.hasRemoteData() ? Xfer.RECV : unreported());
        int result = takeRegion(xfer, Counter.Event.REMOTE_WRITE);
        if (result == 0) {
            ep.receives.start(xfer);
        }
        return result;
    }

    /** Queues the response to the read request that has been read. The memory is read as the socket takes it. */
    public int answerRead() {
        Xfer response = ep.allocate(true);
        if (response == null) {
            return noEntry();
        }
        response.set(Xfer.CTRL_FLAGS, unreported());
        int result = takeRegion(response, Counter.Event.REMOTE_READ);
        if (result == 0) {
            ep.txQueueInsert(response);
            ep.receives.reset();
        }
        return result;
    }

    /** Acknowledges the transfer that has just been received, if its sender asked for that. */
    public int acknowledge() {
        if (!ep.receives.wantsAck()) {
            return 0;
        }
        Xfer ack = ep.allocate(true);
        if (ack == null) {
            return noEntry();
        }
        ack.set(Xfer.CTRL_FLAGS, internal());
        ack.set(Xfer.IOV_LEN, 0);
        ep.txQueueInsert(ack);
        return 0;
    }

    private int noEntry() {
        return (ep.version.inherits(TcpFix.TCP_NO_ENTRY_ENDS_CONNECTION) ? Errno.ENOMEM : Errno.EAGAIN).result();
    }

    private long internal() {
        return ep.version.inherits(TcpFix.TCP_INTERNAL_TRANSFERS) ? Xfer.INTERNAL_XFER : Xfer.NO_COMPLETION;
    }

    /** Upstream marks these entries as internal, which also keeps them from their counters. */
    private long unreported() {
        return ep.version.has(TcpFix.COUNT_SILENT_TRANSFERS) ? Xfer.NO_COMPLETION | Xfer.INJECT_OP : internal();
    }

    /** The key is checked once, here. Nothing keeps the region open while its bytes move. */
    private int takeRegion(Xfer xfer, Counter.Event event) {
        long rmaIov = ep.receives.get(TcpReceives.RMA_IOV);
        RemoteAccess memory = heap.attached(rmaIov, RemoteAccess.class);
        int result = ep.verify(memory);
        if (result != 0) {
            ep.free(xfer);
            return result;
        }
        xfer.set(Xfer.RMA_IOV, rmaIov);
        xfer.set(Xfer.IOV_LEN, memory.length());
        xfer.countOn(ep.cntr(event));
        return 0;
    }
}
