package epsim.models.internal.libfabric.rxm;

import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.util.RdmConn;

/**
 * Long messages. The sender registers its memory and sends a request. The receiver registers its own, reads the message
 * and answers. Each side closes its region when all has gone well. The caller holds the endpoint's lock.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmRendezvous {
    private final Sim sim;
    private final Heap heap;
    private final RxmEp ep;

    /** What each buffer's {@code mr} points to. A region holds tcp's domain open. */
    private final Channel<Registration> registrations;

    private record Registration(RxmBuffer buffer, Fid region) {}

    RxmRendezvous(Sim sim, RxmEp ep) {
        this.sim = sim;
        this.heap = sim.heap();
        this.ep = ep;
        registrations = sim.channel();
    }

    /** With its list of addresses, the request is too long for tcp to inject. */
    @Upstream(value = "rxm_send_rndv", file = "prov/rxm/src/rxm_msg.c")
    int sendRndv(RdmConn connection, RxmBuffer buffer, Transfer transfer) {
        int result = msgMrRegv(buffer, transfer.buffer(), transfer.length());
        if (result != 0) {
            return result;
        }
        buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_TX);
        buffer.set(RxmBuffer.CONN, connection.address());
        new RxmPacket(
                        RxmPacket.Type.RNDV_REQUEST,
                        0,
                        transfer.length(),
                        transfer.tag(),
                        ep.pools().indexOf(buffer))
                .writeTo(heap, buffer.packetAddress());
        result = connection.endpoint().send(buffer.operationOn(buffer.packetAddress(), RxmPacket.SIZE));
        if (result != 0) {
            msgMrClosev(buffer);
        }
        return result;
    }

    @Upstream("rxm_rndv_handle_rd_done")
    void handleRdDone(RxmBuffer answer) {
        RxmBuffer sent = ep.pools().transmitBufferAt(answer.packet().messageId());
        ep.pools().freeRxBuf(answer);
        msgMrClosev(sent);
        ep.sends.finish(sent);
    }

    /** Starts to fetch the message of a request that has met its receive. Returns 0 or a negative error. */
    @Upstream("rxm_handle_rndv")
    int handleRndv(RxmBuffer buffer) {
        ep.pools().replaceRxBuf(buffer);
        int result = msgMrRegv(buffer, buffer.get(RxmBuffer.IOV_BASE), buffer.get(RxmBuffer.IOV_LEN));
        if (result == 0 && !failIfDisconnected(buffer)) {
            read(buffer);
        }
        return result;
    }

    /** tcp refuses only if an allocation fails. Upstream tries again in a later progress, and the model at once. */
    @Upstream("rxm_rndv_read")
    private void read(RxmBuffer buffer) {
        buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_READ);
        Transfer read = buffer.operationOn(buffer.get(RxmBuffer.IOV_BASE), buffer.get(RxmBuffer.IOV_LEN));
        int result;
        do {
            result = connectionOf(buffer).endpoint().read(read);
        } while (result == Errno.EAGAIN.result());
    }

    /** Without memory for the answer, upstream gives up and the receive never completes. */
    @Upstream("rxm_rndv_send_rd_done")
    void sendRdDone(RxmBuffer buffer) {
        RxmBuffer answer = failIfDisconnected(buffer) ? null : ep.pools().allocateTransmit();
        if (answer != null) {
            buffer.set(RxmBuffer.RNDV_TX_BUF, answer.address());
            buffer.packet().readDone(0).writeTo(heap, answer.packetAddress());
            // The read has just given back the entry that this takes.
            connectionOf(buffer).endpoint().send(buffer.operationOn(answer.packetAddress(), RxmPacket.SIZE));
            buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_READ_DONE_SENT);
        }
    }

    @Upstream("rxm_rndv_rx_finish")
    void rxFinish(RxmBuffer buffer) {
        ep.pools().freeTransmit(new RxmBuffer(heap, buffer.get(RxmBuffer.RNDV_TX_BUF)));
        msgMrClosev(buffer);
        ep.receives().finish(buffer);
    }

    /** Reports the error. Upstream leaves the region open. */
    void fail(RxmBuffer buffer, Errno error) {
        if (ep.version.has(RxmFix.CLOSE_ENDS_RENDEZVOUS)) {
            msgMrClosev(buffer);
        } else {
            sim.note(() -> "a long message of " + ep.name() + " fails, and its memory stays registered");
        }
        if (buffer.isIn(RxmBuffer.RNDV_TX) || buffer.isIn(RxmBuffer.RNDV_READ_DONE_WAIT)) {
            ep.sends.fail(buffer, error);
        } else {
            ep.receives().fail(buffer, error);
        }
    }

    /** Part of {@code close-ends-rendezvous}: fails what tcp had no operation for, and so could not cancel. */
    void failAllOn(RdmConn connection) {
        for (Registration open : registrations.snapshot()) {
            if (open.buffer().get(RxmBuffer.CONN) == connection.address()) {
                fail(open.buffer(), Errno.ECANCELED);
            }
        }
    }

    private boolean failIfDisconnected(RxmBuffer buffer) {
        boolean fails = ep.version.has(RxmFix.RENDEZVOUS_CHECKS_CONNECTION)
                && !connectionOf(buffer).hasEndpoint();
        if (fails) {
            msgMrClosev(buffer);
            ep.receives().fail(buffer, Errno.ECANCELED);
        }
        return fails;
    }

    private RdmConn connectionOf(RxmBuffer buffer) {
        return new RdmConn(heap, buffer.get(RxmBuffer.CONN));
    }

    @Upstream(value = "rxm_msg_mr_regv", file = "prov/rxm/src/rxm_domain.c")
    private int msgMrRegv(RxmBuffer buffer, long memory, long length) {
        Opened<Fid> opened = ep.domain.msgDomain.registerMemory(ep.name() + ".rndv_mr", memory, length);
        if (opened instanceof Opened.Failed<Fid> failed) {
            return failed.error().result();
        }
        forget(buffer);
        registrations.add(new Registration(buffer, ((Opened.Ok<Fid>) opened).object()));
        return 0;
    }

    @Upstream(value = "rxm_msg_mr_closev", file = "prov/rxm/src/rxm_domain.c")
    private void msgMrClosev(RxmBuffer buffer) {
        for (Registration open : registrations.snapshot()) {
            if (open.buffer().equals(buffer)) {
                open.region().close();
            }
        }
        forget(buffer);
    }

    private void forget(RxmBuffer buffer) {
        registrations.removeIf(open -> open.buffer().equals(buffer));
    }
}
