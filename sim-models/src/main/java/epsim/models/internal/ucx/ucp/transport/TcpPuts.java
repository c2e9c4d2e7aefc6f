package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Upstream;

/** The puts of a tcp endpoint that the peer has not acknowledged, and the completions that wait for them. */
@Upstream(file = TcpEp.FILE)
final class TcpPuts extends TcpEpStruct {
    private final Waiters completions;

    TcpPuts(TcpIface iface, long address) {
        super(iface, address);
        completions = new Waiters(
                heap, new LinkedQueue(iface.sim, address, PUT_COMPLETIONS), iface.callbacks, iface::releaseBuffer);
    }

    long nextSequenceNumber() {
        return get(PUT_SN) + 1;
    }

    void countStarted() {
        add(PUT_SN, 1);
        if (!areUnacknowledged()) {
            startCounting(WAITING_PUT_ACK);
        }
    }

    boolean areUnacknowledged() {
        return hasAny(FLAGS, WAITING_PUT_ACK);
    }

    /** A completion waits for the latest put, in an element of the pool of send buffers. */
    @Upstream("uct_tcp_ep_put_comp_add")
    Status addCompletion(long completion) {
        if (completion != 0) {
            long waiter = iface.takeBuffer();
            if (waiter == 0) {
                return Status.NO_MEMORY;
            }
            completions.add(waiter, get(PUT_SN), completion);
        }
        return Status.INPROGRESS;
    }

    @Upstream("uct_tcp_ep_handle_put_ack")
    void handleAcknowledgement(long sequenceNumber) {
        if (sequenceNumber == get(PUT_SN)) {
            stopCounting(WAITING_PUT_ACK);
        }
        completions.completeUpTo(sequenceNumber, Status.OK);
    }

    /** The interface goes on counting the endpoint as one that waits for an acknowledgement. */
    @Upstream("uct_tcp_ep_purge")
    void purge(Status status) {
        // Only a put is sent from the caller's memory. A copied message stays in its buffer.
        if (get(BUFFER_SN) != Connection.UNACKNOWLEDGED) {
            stopCounting(UNSENT);
        }
        completions.completeAll(status);
    }

    void dropCompletions() {
        completions.dropAll();
    }
}
