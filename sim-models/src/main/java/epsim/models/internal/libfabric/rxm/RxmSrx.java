package epsim.models.internal.libfabric.rxm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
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
    final UtilSrx srx;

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
        if (!entry.isUnexpected()) {
            return start(entry, buffer);
        }
        entry.set(UtilRxEntry.PEER_CONTEXT, buffer.address());
        ep.pools().replaceRxBuf(buffer);
        srx.queueMsg(entry);
        return 0;
    }

    private int start(UtilRxEntry entry, RxmBuffer buffer) {
        buffer.set(RxmBuffer.PEER_ENTRY, entry.address());
        buffer.set(RxmBuffer.APP_CONTEXT, entry.get(UtilRxEntry.CONTEXT));
        buffer.set(RxmBuffer.IOV_BASE, entry.get(UtilRxEntry.IOV_BASE));
        buffer.set(RxmBuffer.IOV_LEN, Math.min(buffer.packet().length(), entry.get(UtilRxEntry.IOV_LEN)));
        buffer.set(RxmBuffer.MORE, entry.get(UtilRxEntry.OWNER_CONTEXT) != 0 ? 1 : 0);
        return handleRxBuf(buffer);
    }

    @Override
    void freeEntry(RxmBuffer buffer) {
        srx.freeEntry(new UtilRxEntry(heap, buffer.get(RxmBuffer.PEER_ENTRY)));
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
        public int start(UtilRxEntry entry) {
            return ((RxmSrx) ep.receives()).start(entry, bufferOf(ep, entry));
        }

        @Override
        @Upstream("rxm_discard")
        public void discard(UtilRxEntry entry) {
            ep.pools().freeRxBuf(bufferOf(ep, entry));
        }

        @Override
        public long getAddr(UtilRxEntry entry) {
            return bufferOf(ep, entry).packet().sender();
        }
    }
}
