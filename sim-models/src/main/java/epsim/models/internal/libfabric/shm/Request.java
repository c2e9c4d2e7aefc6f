package epsim.models.internal.libfabric.shm;

import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import java.util.Set;

/**
 * A send, write or read that the application or a peer asks for.
 *
 * @param buffer the application's memory; NULL stands for a peer's, which the model does not have
 * @param target for a peer's write or read, the address to which its {@code RemoteAccess} is attached
 */
record Request(Op op, long size, long tag, Set<TransmitFlag> flags, long buffer, long context, long target) {
    static Request of(Op op, Transfer transfer, Set<TransmitFlag> flags) {
        return new Request(
                op, transfer.length(), transfer.tag().orElse(0), flags, transfer.buffer(), transfer.context(), 0);
    }

    boolean has(TransmitFlag flag) {
        return flags.contains(flag);
    }

    Iov iov() {
        return new Iov(buffer, size, 0);
    }
}
