package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Upstream;

/** The puts of a tcp endpoint that the peer has not acknowledged, and the completions that wait for them. */
@Upstream(file = UctTcpEp.FILE)
final class TcpPuts extends UctTcpEpStruct {
    private final CompletionWaiters putCompQ;

    TcpPuts(UctTcpIface iface, long address) {
        super(iface, address);
        putCompQ = new CompletionWaiters(
                heap, new LinkedQueue(iface.sim, address, PUT_COMP_Q), iface.callbacks, iface::txMpoolPut);
    }

    long nextSequenceNumber() {
        return get(PUT_SN) + 1;
    }

    void countStarted() {
        add(PUT_SN, 1);
        if (!areUnacknowledged()) {
            startCounting(PUT_TX_WAITING_ACK);
        }
    }

    boolean areUnacknowledged() {
        return hasAny(FLAGS, PUT_TX_WAITING_ACK);
    }

    /** A completion waits for the latest put, in an element of the pool of send buffers. */
    @Upstream("uct_tcp_ep_put_comp_add")
    UcsStatus putCompAdd(long completion) {
        if (completion != 0) {
            long waiter = iface.txMpoolGet();
            if (waiter == 0) {
                return UcsStatus.NO_MEMORY;
            }
            putCompQ.add(waiter, get(PUT_SN), completion);
        }
        return UcsStatus.INPROGRESS;
    }

    @Upstream("uct_tcp_ep_handle_put_ack")
    void handlePutAck(long sequenceNumber) {
        if (sequenceNumber == get(PUT_SN)) {
            stopCounting(PUT_TX_WAITING_ACK);
        }
        putCompQ.completeUpTo(sequenceNumber, UcsStatus.OK);
    }

    /** The interface goes on counting the endpoint as one that waits for an acknowledgement. */
    @Upstream("uct_tcp_ep_purge")
    void purge(UcsStatus status) {
        // Only a put is sent from the caller's memory. A copied message stays in its buffer.
        if (get(TX_BUF_SN) > PeerStream.UNACKNOWLEDGED) {
            stopCounting(UNSENT);
        }
        putCompQ.completeAll(status);
    }

    void dropCompletions() {
        putCompQ.dropAll();
    }
}
