package epsim.models.internal.libfabric.rxm;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.function.ToIntFunction;

/** The application's sends and reads, from their post to their completion. The caller holds the endpoint's lock. */
@Upstream(file = "prov/rxm/src/rxm_msg.c")
record RxmSends(RxmEp ep) {
    @Upstream("rxm_send_common")
    int sendCommon(RdmConn connection, Transfer transfer) {
        return withBuffer(
                transfer,
                buffer -> ep.version.needsRendezvous(transfer.length())
                        ? ep.rendezvous.sendRndv(connection, buffer, transfer)
                        : connection.endpoint().send(direct(buffer, transfer)));
    }

    int read(RdmConn connection, Transfer transfer) {
        return withBuffer(transfer, buffer -> connection.endpoint().read(direct(buffer, transfer)));
    }

    private int withBuffer(Transfer transfer, ToIntFunction<RxmBuffer> post) {
        RxmBuffer buffer = ep.pools().allocateTransmit();
        if (buffer == null) {
            return Errno.EAGAIN.result();
        }
        buffer.set(RxmBuffer.APP_CONTEXT, transfer.context());
        int result = post.applyAsInt(buffer);
        if (result != 0) {
            ep.pools().freeTransmit(buffer);
        }
        return result;
    }

    /** tcp works straight on the application's memory. */
    private static Transfer direct(RxmBuffer buffer, Transfer transfer) {
        buffer.set(RxmBuffer.STATE, RxmBuffer.TX);
        return buffer.operationOn(transfer.buffer(), transfer.length());
    }

    void finish(RxmBuffer buffer) {
        UtilCq cq = ep.boundCq(true, UtilCq.class);
        cq.write(buffer.get(RxmBuffer.APP_CONTEXT), 0, false);
        cq.signalWait();
        ep.pools().freeTransmit(buffer);
    }

    void fail(RxmBuffer buffer, Errno error) {
        long context = buffer.get(RxmBuffer.APP_CONTEXT);
        ep.pools().freeTransmit(buffer);
        ep.writeError(true, context, 0, error, false);
    }
}
