package epsim.models.internal.libfabric.rxm;

import epsim.core.Pointer;
import epsim.core.Upstream;
import epsim.models.fabric.Counter.Event;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What rxm does with a message once it has its receive. The matching is {@link RxmRecvQueue} before 2.0, and
 * {@link RxmSrx} from then on. The application's calls take the endpoint's lock; for the others the caller holds it.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
abstract sealed class RxmReceives extends Pointer permits RxmRecvQueue, RxmSrx {
    final RxmEp ep;

    RxmReceives(RxmEp ep, long address) {
        super(ep.domain.sim().heap(), address);
        this.ep = ep;
        heap.attach(address, this);
    }

    /** Null if memory is short. */
    static @Nullable RxmReceives open(RxmEp ep) {
        return ep.version.has(RxmFix.RXM_UTIL_SRX) ? RxmSrx.create(ep) : RxmRecvQueue.init(ep);
    }

    /** Posts a receive, or with {@code minimumFree} a multi-receive buffer. Returns 0 or a negative error. */
    abstract int post(Transfer transfer, OptionalLong minimumFree);

    /** Returns 0 or a negative error. What a peek finds, or that it finds nothing, is in its completion. */
    abstract int peek(Transfer transfer, Peek flags);

    abstract int cancel(long context);

    /** Posted receives go without a completion. */
    abstract void close();

    /** All of {@code close-drops-requests}. */
    abstract void dropRequestsFrom(RdmConn connection);

    abstract int matchOrQueue(RxmBuffer buffer);

    /** Gives back what the matching kept for a message that has been reported. */
    abstract void freeEntry(RxmBuffer buffer);

    /** Matches the message in a buffer, or keeps the buffer until it can. Returns 0 or a negative error. */
    @Upstream("rxm_handle_recv_comp")
    final int onMessage(RxmBuffer buffer) {
        long source = Transfer.ANY_ADDRESS;
        if (ep.domain.fabric.settings().directedReceive()
                || ep.domain.attributes().sourceAddresses()) {
            if (!ep.connections.identify(buffer)) {
                return Errno.EOTHER.result();
            }
            source = ep.boundAv(RxmAv.class).fiAddressOf(buffer.connection().get(RdmConn.PEER));
        }
        buffer.set(RxmBuffer.SOURCE, source);
        return matchOrQueue(buffer);
    }

    /** Reads its {@code fid}, as a call through its operations does first. */
    final void touch() {
        heap.readRange(address(), Long.BYTES);
    }

    /** The raw address that a receive waits for, or {@link Transfer#ANY_ADDRESS}. */
    final long sourceOf(Transfer transfer) {
        long raw = ep.domain.fabric.settings().directedReceive()
                ? ep.boundAv(RxmAv.class).rawAddress(transfer.address())
                : 0;
        return raw == 0 ? Transfer.ANY_ADDRESS : raw;
    }

    final boolean isRequestOn(RdmConn connection, RxmBuffer buffer) {
        return buffer.packet().type() == RxmPacket.Type.RNDV_REQUEST
                && connection.equals(ep.connections.of(buffer.packet()));
    }

    @Upstream("rxm_handle_rx_buf")
    final int handleRxBuf(RxmBuffer buffer) {
        if (buffer.packet().type() == RxmPacket.Type.RNDV_REQUEST) {
            return ep.rendezvous.handleRndv(buffer);
        }
        if (buffer.packet().isSegment()) {
            new RxmSar(ep).handleSegData(buffer);
            return 0;
        }
        if (buffer.get(RxmBuffer.IOV_LEN) > 0) {
            BufferContents.copyIn(
                    heap, buffer.get(RxmBuffer.IOV_BASE), 0, buffer.get(RxmBuffer.IOV_LEN), BufferContents.STREAM);
        }
        finish(buffer);
        return 0;
    }

    /** Reports a message that is in the application's memory. */
    @Upstream("rxm_finish_recv")
    final void finish(RxmBuffer buffer) {
        long context = buffer.get(RxmBuffer.APP_CONTEXT);
        long copied = buffer.get(RxmBuffer.IOV_LEN);
        boolean more = buffer.get(RxmBuffer.MORE) != 0;
        if (copied < buffer.packet().length()) {
            if (buffer.get(RxmBuffer.PEER_ENTRY) != 0) {
                // The error entry names the receive's memory.
                new UtilRxEntry(heap, buffer.get(RxmBuffer.PEER_ENTRY)).followIov();
            }
            ep.reports.writeError(Event.RECEIVE, context, copied, Errno.ETRUNC, more);
        } else {
            ep.reports.write(false, context, copied, more);
            ep.cntrInc(Event.RECEIVE);
        }
        freeEntry(buffer);
        ep.pools().freeRxBuf(buffer);
    }

    /** Reports a message that could not be fetched. As upstream, it frees nothing. */
    final void fail(RxmBuffer buffer, Errno error) {
        ep.reports.writeError(
                Event.RECEIVE, buffer.get(RxmBuffer.APP_CONTEXT), 0, error, buffer.get(RxmBuffer.MORE) != 0);
    }
}
