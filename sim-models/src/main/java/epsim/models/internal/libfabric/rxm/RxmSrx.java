package epsim.models.internal.libfabric.rxm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** rxm's side of the util code's receive context, which it uses from 2.0. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmSrx extends RxmReceives {
    private final UtilSrx srx;

    private RxmSrx(RxmEp ep, UtilSrx srx) {
        super(ep, srx.address());
        this.srx = srx;
    }

    static @Nullable RxmSrx create(RxmEp ep) {
        UtilCq cq = ep.boundCq(false, UtilCq.class);
        UtilSrx srx = UtilSrx.epSrxContext(ep.domain, ep.name(), 0, ep.lock(), cq, new PeerOps(ep));
        return srx == null ? null : new RxmSrx(ep, srx);
    }

    @Override
    int post(Transfer transfer, OptionalLong minimumFree) {
        return minimumFree.isPresent()
                ? srx.genericMrecv(transfer, sourceOf(transfer), minimumFree.getAsLong())
                : srx.receive(transfer, sourceOf(transfer));
    }

    @Override
    int matchOrQueue(RxmBuffer buffer) {
        RxmPacket message = buffer.packet();
        UtilRxEntry entry = srx.getMsg(message.sender(), message.tag(), message.length());
        if (entry == null) {
            return Errno.ENOMEM.result();
        }
        boolean unexpected = entry.isUnexpected();
        entry.set(UtilRxEntry.PEER_CONTEXT, unexpected ? buffer.address() : 0);
        buffer.set(RxmBuffer.PEER_ENTRY, entry.address());
        if (message.isSegment()) {
            new RxmSar(ep).initSarProto(buffer);
        }
        if (!unexpected) {
            return handleRxBuf(assign(entry, buffer));
        }
        ep.pools().replaceRxBuf(buffer);
        srx.queueMsg(entry);
        return 0;
    }

    /** Tells a buffer of the receive that its message has matched. */
    @CanIgnoreReturnValue
    static RxmBuffer assign(UtilRxEntry entry, RxmBuffer buffer) {
        buffer.set(RxmBuffer.APP_CONTEXT, entry.get(UtilRxEntry.CONTEXT));
        buffer.set(RxmBuffer.IOV_BASE, entry.get(UtilRxEntry.IOV_BASE));
        buffer.set(RxmBuffer.IOV_LEN, Math.min(buffer.packet().length(), entry.get(UtilRxEntry.IOV_LEN)));
        buffer.set(RxmBuffer.MORE, entry.get(UtilRxEntry.OWNER_CONTEXT) != 0 ? 1 : 0);
        return buffer;
    }

    @Override
    int peek(Transfer transfer, Peek flags) {
        return srx.peek(transfer, sourceOf(transfer), flags);
    }

    void foreachUnspec() {
        srx.foreachUnspec(entry -> {
            RxmBuffer buffer = bufferOf(ep, entry);
            if (buffer.get(RxmBuffer.SOURCE) == Transfer.ANY_ADDRESS) {
                getAddr(buffer);
            }
        });
    }

    /** The model matches by raw addresses, so all that is left of this is the way to the peer. */
    @Upstream(value = "rxm_get_addr", file = "prov/rxm/src/rxm_domain.c")
    private void getAddr(RxmBuffer buffer) {
        if (!ep.version.has(RxmFix.RXM_INSERT_WITHOUT_SOURCE) || buffer.get(RxmBuffer.CONN) != 0) {
            buffer.connection().get(RdmConn.PEER);
        }
    }

    @Override
    void freeEntry(RxmBuffer buffer) {
        freeEntry(new UtilRxEntry(heap, buffer.get(RxmBuffer.PEER_ENTRY)));
    }

    void freeEntry(UtilRxEntry entry) {
        srx.freeEntry(entry);
    }

    @Override
    void dropRequestsFrom(RdmConn connection) {
        srx.discardIf(entry -> isRequestOn(connection, bufferOf(ep, entry)));
    }

    @Override
    int cancel(long context) {
        return srx.cancel(context);
    }

    @Override
    void close() {
        srx.close();
    }

    private static RxmBuffer bufferOf(RxmEp ep, UtilRxEntry entry) {
        return new RxmBuffer(ep.domain.sim().heap(), entry.get(UtilRxEntry.PEER_CONTEXT));
    }

    /** {@code rxm_srx_peer_ops}. */
    private record PeerOps(RxmEp ep) implements UtilSrx.PeerOps {
        /** Close drops the entries of messages that are under way. A release build frees them with their pool. */
        @Override
        public boolean freesEveryEntry() {
            return false;
        }

        @Override
        @Upstream("rxm_unexp_start")
        public int start(UtilRxEntry entry) {
            RxmBuffer buffer = bufferOf(ep, entry);
            return buffer.packet().isSegment()
                    ? new RxmSar(ep).handleUnexpSar(entry, buffer)
                    : ep.receives().handleRxBuf(assign(entry, buffer));
        }

        @Override
        @Upstream("rxm_discard")
        public void discard(UtilRxEntry entry) {
            RxmBuffer buffer = bufferOf(ep, entry);
            if (buffer.packet().isSegment()) {
                // The first segment is on the list too.
                new RxmSar(ep).discardSegments(buffer);
                if (ep.version.has(RxmFix.DISCARD_SEGMENTS_ONCE)) {
                    return;
                }
            }
            ep.pools().freeRxBuf(buffer);
        }

        @Override
        public long getAddr(UtilRxEntry entry) {
            return bufferOf(ep, entry).packet().sender();
        }
    }
}
