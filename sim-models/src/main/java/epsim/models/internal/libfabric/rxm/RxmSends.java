package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Counter.Event;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;
import epsim.models.internal.libfabric.util.RdmConn;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The application's sends, writes and reads, from their post to their completion. The caller holds the endpoint's lock. */
@Upstream(file = "prov/rxm/src/rxm_msg.c")
record RxmSends(Heap heap, RxmEp ep) {
    /** {@code sizeof(struct rxm_pkt)}, which an injected send needs room for. */
    private static final int HEADER_BYTES = 64;

    private static final ImmutableSet<TransmitFlag> INJECT = Sets.immutableEnumSet(TransmitFlag.INJECT);

    /** tcp works straight on the application's memory. */
    @Upstream("rxm_send_common")
    int sendCommon(RdmConn connection, Transfer transfer) {
        return withBuffer(
                transfer,
                RxmBuffer.TX,
                buffer -> ep.version.needsRendezvous(transfer.length())
                        ? ep.rendezvous.sendRndv(connection, buffer, transfer)
                        : connection.endpoint().send(direct(buffer, transfer)));
    }

    /** tcp reports nothing of an inject, so one that must be counted goes as a send. */
    @Upstream("rxm_inject_send")
    int injectSend(RdmConn connection, Transfer transfer) {
        MsgEp msgEp = connection.endpoint();
        return HEADER_BYTES + transfer.length() <= msgEp.injectSize() && ep.cntr(Event.SEND) == null
                ? msgEp.send(injected(transfer), INJECT)
                : emulateInject(msgEp, transfer);
    }

    @Upstream("rxm_emulate_inject")
    private int emulateInject(MsgEp msgEp, Transfer transfer) {
        return withBuffer(transfer, RxmBuffer.INJECT_TX, buffer -> msgEp.send(copied(buffer, transfer)));
    }

    int read(RdmConn connection, Transfer transfer) {
        return rma(transfer, false, buffer -> connection.endpoint().read(direct(buffer, transfer)));
    }

    int write(RdmConn connection, Transfer transfer, Set<TransmitFlag> flags) {
        return rma(transfer, true, buffer -> connection.endpoint().write(direct(buffer, transfer), flags));
    }

    int injectWrite(RdmConn connection, Transfer transfer, Set<TransmitFlag> flags) {
        MsgEp msgEp = connection.endpoint();
        return transfer.length() <= msgEp.injectSize() && ep.cntr(Event.WRITE) == null
                ? msgEp.write(injected(transfer), flags)
                : rmaEmulateInject(msgEp, transfer, flags);
    }

    @Upstream(value = "rxm_ep_rma_emulate_inject_msg", file = "prov/rxm/src/rxm_rma.c")
    private int rmaEmulateInject(MsgEp msgEp, Transfer transfer, Set<TransmitFlag> flags) {
        return rma(transfer, true, buffer -> msgEp.write(copied(buffer, transfer), Sets.difference(flags, INJECT)));
    }

    private int rma(Transfer transfer, boolean writes, ToIntFunction<RxmBuffer> post) {
        return withBuffer(transfer, RxmBuffer.RMA, buffer -> {
            buffer.set(RxmBuffer.WRITES, writes ? 1 : 0);
            return post.applyAsInt(buffer);
        });
    }

    private int withBuffer(Transfer transfer, long state, ToIntFunction<RxmBuffer> post) {
        RxmBuffer buffer = ep.pools().allocateTransmit();
        if (buffer == null) {
            return Errno.EAGAIN.result();
        }
        buffer.set(RxmBuffer.STATE, state);
        buffer.set(RxmBuffer.APP_CONTEXT, transfer.context());
        int result = post.applyAsInt(buffer);
        if (result != 0) {
            ep.pools().freeTransmit(buffer);
        }
        return result;
    }

    private static Transfer direct(RxmBuffer buffer, Transfer transfer) {
        return buffer.operationOn(transfer.buffer(), transfer.length());
    }

    private Transfer copied(RxmBuffer buffer, Transfer transfer) {
        heap.readRange(transfer.buffer(), transfer.length());
        return buffer.operationOn(buffer.packetAddress(), transfer.length());
    }

    private static Transfer injected(Transfer transfer) {
        return new Transfer(transfer.buffer(), transfer.length(), Transfer.ANY_ADDRESS, OptionalLong.empty(), 0);
    }

    /** An inject, which has no context, is only counted. */
    void finish(RxmBuffer buffer) {
        long context = buffer.get(RxmBuffer.APP_CONTEXT);
        if (context != 0) {
            ep.reports.write(true, context, 0, false);
        }
        ep.cntrInc(eventOf(buffer));
        ep.pools().freeTransmit(buffer);
    }

    /** Upstream counts the error of a write or a read on the counter of sends. */
    void fail(RxmBuffer buffer, Errno error) {
        long context = buffer.get(RxmBuffer.APP_CONTEXT);
        boolean injected = buffer.isIn(RxmBuffer.INJECT_TX);
        Event counted = ep.version.has(RxmFix.RMA_ERROR_COUNTED) ? eventOf(buffer) : Event.SEND;
        // Upstream keeps the buffer of a long send whose write has failed, until its pool goes.
        if (!buffer.isIn(RxmBuffer.RNDV_WRITE)) {
            ep.pools().freeTransmit(buffer);
        }
        if (injected) {
            ep.cntrIncErr(counted);
        } else {
            ep.reports.writeError(counted, context, 0, error, false);
        }
    }

    private static Event eventOf(RxmBuffer buffer) {
        if (!buffer.isIn(RxmBuffer.RMA)) {
            return Event.SEND;
        }
        return buffer.get(RxmBuffer.WRITES) != 0 ? Event.WRITE : Event.READ;
    }
}
