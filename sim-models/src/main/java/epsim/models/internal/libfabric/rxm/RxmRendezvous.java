package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.RdmConn;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * Long messages. The sender registers its memory and sends a request. The receiver registers its own, reads the message
 * and answers; or it says where the sender is to write, and waits to hear that this is done. Each side closes its region
 * when all has gone well. The caller holds the endpoint's lock.
 */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmRendezvous {
    private final Sim sim;
    private final Heap heap;
    private final Dlist dlist;
    private final RxmEp ep;
    private final RxmRegions regions;
    private final boolean byWrite;

    RxmRendezvous(Sim sim, RxmEp ep) {
        this.sim = sim;
        this.ep = ep;
        heap = sim.heap();
        dlist = new Dlist(heap);
        regions = new RxmRegions(sim, ep);
        byWrite = ep.domain.fabric.settings().rendezvousWrite();
        dlist.initHead(ep.address(), RxmEp.RNDV_WAIT_LIST);
    }

    /** With its list of addresses, the request is too long for tcp to inject. */
    @Upstream(value = "rxm_send_rndv", file = "prov/rxm/src/rxm_msg.c")
    int sendRndv(RdmConn connection, RxmBuffer buffer, Transfer transfer) {
        buffer.set(RxmBuffer.IOV_BASE, transfer.buffer());
        buffer.set(RxmBuffer.IOV_LEN, transfer.length());
        int result = regions.register(buffer, false);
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
                        ep.pools().indexOf(buffer),
                        0)
                .writeTo(heap, buffer.packetAddress());
        result = connection.endpoint().send(buffer.operationOn(buffer.packetAddress(), RxmPacket.SIZE));
        if (result != 0) {
            regions.close(buffer);
        }
        return result;
    }

    /** The cases of {@code rxm_handle_comp} in which tcp has completed a step of a rendezvous. */
    void advance(RxmBuffer buffer, long state) {
        if (state == RxmBuffer.RNDV_TX) {
            buffer.set(RxmBuffer.STATE, byWrite ? RxmBuffer.RNDV_WRITE_DATA_WAIT : RxmBuffer.RNDV_READ_DONE_WAIT);
        } else if (state == RxmBuffer.RNDV_READ) {
            buffer.ep().rendezvous.sendRdDone(buffer);
        } else if (state == RxmBuffer.RNDV_READ_DONE_SENT) {
            buffer.ep().rendezvous.rxFinish(buffer);
        } else if (state == RxmBuffer.RNDV_WRITE) {
            sendWrDone(buffer);
        } else if (state == RxmBuffer.RNDV_WRITE_DONE_SENT) {
            ep.pools().freeTransmit(buffer.rndvTxBuf());
            txFinish(buffer);
        } else if (state == RxmBuffer.RNDV_WRITE_DATA_SENT) {
            dlist.insertTail(
                    buffer.address(), RxmBuffer.RNDV_WAIT_ENTRY, buffer.ep().at(RxmEp.RNDV_WAIT_LIST));
            buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_WRITE_DONE_WAIT);
        }
    }

    @Upstream("rxm_rndv_handle_rd_done")
    int handleRdDone(RxmBuffer answer) {
        RxmBuffer sent = ep.pools().transmitBufferAt(answer.packet().messageId());
        ep.pools().freeRxBuf(answer);
        txFinish(sent);
        return 0;
    }

    @Upstream("rxm_rndv_handle_wr_data")
    int handleWrData(RxmBuffer answer) {
        RxmBuffer sent = ep.pools().transmitBufferAt(answer.packet().messageId());
        sent.set(RxmBuffer.STATE, RxmBuffer.RNDV_WRITE);
        if (!failIfDisconnected(sent)) {
            post(() -> sent.connection().endpoint().write(sent.operationOnIov(), Set.of()));
        }
        ep.pools().freeRxBuf(answer);
        return 0;
    }

    @Upstream("rxm_rndv_send_wr_done")
    private void sendWrDone(RxmBuffer sent) {
        sendAnswer(sent, RxmPacket.Type.RNDV_WRITE_DONE, RxmBuffer.RNDV_WRITE_DONE_SENT);
    }

    @Upstream("rxm_rndv_tx_finish")
    private void txFinish(RxmBuffer sent) {
        regions.close(sent);
        ep.sends.finish(sent);
    }

    /** Starts on the message of a request that has met its receive. Returns 0 or a negative error. */
    @Upstream("rxm_handle_rndv")
    int handleRndv(RxmBuffer buffer) {
        ep.pools().replaceRxBuf(buffer);
        if (buffer.get(RxmBuffer.CONN) == 0 && !ep.connections.identify(buffer)) {
            return Errno.EOTHER.result();
        }
        int result = regions.register(buffer, byWrite);
        if (result == 0 && byWrite) {
            sendWrData(buffer);
        } else if (result == 0 && !failIfDisconnected(buffer)) {
            read(buffer);
        }
        return result;
    }

    @Upstream("rxm_rndv_read")
    private void read(RxmBuffer buffer) {
        buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_READ);
        post(() -> buffer.connection().endpoint().read(buffer.operationOnIov()));
    }

    @Upstream("rxm_rndv_send_rd_done")
    private void sendRdDone(RxmBuffer buffer) {
        sendAnswer(buffer, RxmPacket.Type.RNDV_READ_DONE, RxmBuffer.RNDV_READ_DONE_SENT);
    }

    @Upstream("rxm_rndv_send_wr_data")
    private void sendWrData(RxmBuffer buffer) {
        sendAnswer(buffer, RxmPacket.Type.RNDV_WRITE_DATA, RxmBuffer.RNDV_WRITE_DATA_SENT);
    }

    @Upstream("rxm_rndv_handle_wr_done")
    int handleWrDone(RxmBuffer notice) {
        RxmPacket done = notice.packet();
        long found = dlist.findFirstMatch(ep.at(RxmEp.RNDV_WAIT_LIST), RxmBuffer.RNDV_WAIT_ENTRY, each -> {
            RxmPacket request = new RxmBuffer(heap, each).packet();
            return request.messageId() == done.messageId()
                    && (!ep.version.has(RxmFix.RXM_WRITE_DONE_MATCHES_SENDER) || request.sender() == done.sender());
        });
        if (found != 0) {
            dlist.remove(found, RxmBuffer.RNDV_WAIT_ENTRY);
            rxFinish(new RxmBuffer(heap, found));
        }
        ep.pools().freeRxBuf(notice);
        return found == 0 ? Errno.EINVAL.result() : 0;
    }

    @Upstream("rxm_rndv_rx_finish")
    private void rxFinish(RxmBuffer buffer) {
        ep.pools().freeTransmit(buffer.rndvTxBuf());
        regions.close(buffer);
        ep.receives().finish(buffer);
    }

    /** Without memory for the answer, upstream gives up and the message never completes. */
    private void sendAnswer(RxmBuffer buffer, RxmPacket.Type type, long nextState) {
        RxmBuffer answer = failIfDisconnected(buffer) ? null : ep.pools().allocateTransmit();
        if (answer != null) {
            buffer.set(RxmBuffer.RNDV_TX_BUF, answer.address());
            buffer.packet().answer(type, 0).writeTo(heap, answer.packetAddress());
            post(() -> buffer.connection().endpoint().send(buffer.operationOn(answer.packetAddress(), RxmPacket.SIZE)));
            buffer.set(RxmBuffer.STATE, nextState);
        }
    }

    /** tcp refuses only if an allocation fails. Upstream tries again in a later progress, and the model at once. */
    private static void post(IntSupplier operation) {
        int result;
        do {
            result = operation.getAsInt();
        } while (result == Errno.EAGAIN.result());
    }

    /** Reports the error. Upstream leaves the region open. */
    void fail(RxmBuffer buffer, Errno error) {
        if (ep.version.has(RxmFix.CLOSE_ENDS_RENDEZVOUS)) {
            regions.close(buffer);
        } else {
            sim.note(() -> "a long message of " + ep.name() + " fails, and its memory stays registered");
        }
        report(buffer, error);
    }

    private void report(RxmBuffer buffer, Errno error) {
        if (buffer.isLongSend()) {
            ep.sends.fail(buffer, error);
        } else {
            ep.receives().fail(buffer, error);
        }
    }

    /** Part of {@code close-ends-rendezvous}: fails what tcp had no operation for, and so could not cancel. */
    void failAllOn(RdmConn connection) {
        for (RxmBuffer buffer : regions.holders()) {
            if (buffer.connection().equals(connection)) {
                if (buffer.isIn(RxmBuffer.RNDV_WRITE_DONE_WAIT)) {
                    dlist.remove(buffer.address(), RxmBuffer.RNDV_WAIT_ENTRY);
                }
                fail(buffer, Errno.ECANCELED);
            }
        }
    }

    private boolean failIfDisconnected(RxmBuffer buffer) {
        boolean fails = ep.version.has(RxmFix.RENDEZVOUS_CHECKS_CONNECTION)
                && !buffer.connection().hasEndpoint();
        if (fails) {
            regions.close(buffer);
            report(buffer, Errno.ECANCELED);
        }
        return fails;
    }
}
