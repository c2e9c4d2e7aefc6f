package epsim.models.internal.libfabric.shm;

import epsim.models.fabric.Counter;
import java.util.OptionalLong;

/** {@code ofi_op_*}, and the one control operation. */
enum Op {
    MSG(Counter.Event.SEND, Counter.Event.RECEIVE),
    TAGGED(Counter.Event.SEND, Counter.Event.RECEIVE),
    WRITE(Counter.Event.WRITE, Counter.Event.REMOTE_WRITE),
    READ_REQ(Counter.Event.READ, Counter.Event.REMOTE_READ),
    CONNREQ(Counter.Event.SEND, Counter.Event.RECEIVE);

    /** The counters that it counts on, at its sender and at its receiver. */
    final Counter.Event sent;

    final Counter.Event received;

    Op(Counter.Event sent, Counter.Event received) {
        this.sent = sent;
        this.received = received;
    }

    static Op ofMessage(OptionalLong tag) {
        return tag.isPresent() ? TAGGED : MSG;
    }

    boolean isRma() {
        return this == WRITE || this == READ_REQ;
    }
}
