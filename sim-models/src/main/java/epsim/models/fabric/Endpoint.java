package epsim.models.fabric;

import java.util.Set;

/** {@code fid_ep}. */
public interface Endpoint extends Fid {
    int bind(CompletionQueue queue, Direction direction);

    int bind(AddressVector addresses);

    default int bind(EventQueue queue) {
        return Errno.ENOSYS.result();
    }

    /** Needs {@link Fabric.Feature#COUNTERS}. */
    default int bind(Counter counter, Set<Counter.Event> events) {
        return Errno.ENOSYS.result();
    }

    int enable();

    /** {@code fi_send} or {@code fi_tsend}. */
    int send(Transfer transfer);

    /** A send with at least one flag, each of which has its {@link Fabric.Feature}. */
    default int send(Transfer transfer, Set<TransmitFlag> flags) {
        return Errno.ENOSYS.result();
    }

    /** {@code fi_write} and its other forms, to memory that the peer has registered. */
    default int write(Transfer transfer, Set<TransmitFlag> flags) {
        return Errno.ENOSYS.result();
    }

    /** {@code tx_attr->inject_size}: no longer transfer comes with {@link TransmitFlag#INJECT}. */
    default long injectSize() {
        return 0;
    }

    /** The same limit for a write. It is negative if no write can be injected. */
    default long injectWriteSize() {
        return injectSize();
    }

    /** {@code fi_sendv} or {@code fi_tsendv}, with one segment. */
    default int sendVector(Transfer transfer) {
        return send(transfer);
    }

    /** {@code fi_recv} or {@code fi_trecv}. */
    int receive(Transfer transfer);

    /** {@code fi_recvmsg} with {@code FI_MULTI_RECV}; the buffer is released once under {@code minimumFree} is left. */
    default int receiveMany(Transfer transfer, long minimumFree) {
        return Errno.ENOSYS.result();
    }

    /** {@code fi_trecvmsg}. Only {@link Peek#RECEIVE_CLAIMED} has a buffer. */
    default int peek(Transfer transfer, Peek flags) {
        return Errno.ENOSYS.result();
    }

    /** {@code fi_read}, from memory that the peer has registered. */
    default int read(Transfer transfer) {
        return Errno.ENOSYS.result();
    }

    int cancel(long context);

    /** {@code fi_connect}, to a peer that listens and accepts. */
    default int connect(FabricPeer peer) {
        return Errno.ENOSYS.result();
    }

    /** {@code fi_accept}, on an endpoint that was opened for a connection request. */
    default int accept() {
        return Errno.ENOSYS.result();
    }

    default int shutdown() {
        return Errno.ENOSYS.result();
    }

    /** {@code FI_EP_*}. */
    enum Type {
        RDM,
        MSG
    }

    /** The flags of a CQ binding. */
    enum Direction {
        TRANSMIT,
        RECEIVE,
        BOTH
    }
}
