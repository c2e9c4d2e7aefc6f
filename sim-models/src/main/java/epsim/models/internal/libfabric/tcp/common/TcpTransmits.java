package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Heap;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the entries of what an application transmits on a {@link TcpEp}. Each is null if the pool cannot grow. */
public final class TcpTransmits {
    private final Heap heap;
    private final TcpEp ep;

    TcpTransmits(Heap heap, TcpEp ep) {
        this.heap = heap;
        this.ep = ep;
    }

    public @Nullable Xfer send(Transfer transfer, Set<TransmitFlag> flags) {
        return flags.contains(TransmitFlag.INJECT)
                ? inject(
                        transfer,
                        ep.version.inherits(TcpFix.TCP_INJECT_FAILS_SILENTLY) ? Xfer.INJECT_OP : 0,
                        Counter.Event.SEND)
                : prepare(transfer, Xfer.SEND | ackFlags(flags), Counter.Event.SEND);
    }

    /** Upstream does not mark an injected write as it does a send, so its failure gets an entry without a context. */
    public @Nullable Xfer write(Transfer transfer, Set<TransmitFlag> flags) {
        return flags.contains(TransmitFlag.INJECT)
                ? inject(transfer, 0, Counter.Event.WRITE)
                : prepare(transfer, ackFlags(flags), Counter.Event.WRITE);
    }

    /** The request, which points to the entry for the response. */
    public @Nullable Xfer read(Transfer transfer) {
        Xfer request = prepare(transfer, 0, Counter.Event.READ);
        if (request == null) {
            return null;
        }
        // Until the request has gone, an error belongs to the request alone.
        boolean failsOnce = ep.version.inherits(TcpFix.TCP_READ_FAILS_ONCE);
        Xfer response = prepare(transfer, failsOnce ? Xfer.INTERNAL_XFER : 0, Counter.Event.READ);
        if (response == null) {
            ep.free(request);
            return null;
        }
        request.set(Xfer.RESP_ENTRY, response.address());
        if (!failsOnce) {
            request.set(Xfer.CONTEXT, 0);
        }
        dropCounterInTcpx(request);
        return request;
    }

    private static long ackFlags(Set<TransmitFlag> flags) {
        return flags.contains(TransmitFlag.DELIVERY_COMPLETE) ? Xfer.NEED_ACK : 0;
    }

    /** The data is copied into the entry, behind the header. */
    private @Nullable Xfer inject(Transfer transfer, long flags, Counter.Event event) {
        Xfer xfer = prepare(transfer, flags | Xfer.NO_COMPLETION, event);
        if (xfer != null) {
            heap.readRange(transfer.buffer(), transfer.length());
            xfer.set(Xfer.IOV_BASE, 0);
            dropCounterInTcpx(xfer);
        }
        return xfer;
    }

    /** tcpx finds an entry's counter from its {@code cq_flags}, and gives injects and read requests none. */
    private void dropCounterInTcpx(Xfer xfer) {
        if (!ep.version.xnet() && !ep.version.has(TcpFix.COUNT_SILENT_TRANSFERS)) {
            xfer.countOn(null);
        }
    }

    private @Nullable Xfer prepare(Transfer transfer, long flags, Counter.Event event) {
        Xfer xfer = ep.allocate(true);
        if (xfer != null) {
            xfer.describe(transfer, flags);
            xfer.countOn(ep.cntr(event));
        }
        return xfer;
    }
}
