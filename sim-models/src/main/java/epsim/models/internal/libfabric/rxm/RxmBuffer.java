package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Transfer;
import java.util.OptionalLong;

/** {@code rxm_tx_buf} or {@code rxm_rx_buf}: a pool slot that is the context of an operation on tcp. */
final class RxmBuffer extends Pointer {
    /** An eager send, or an application's read. */
    static final long TX = 1;

    static final long RX = 2;

    /** A long send's request is being written. */
    static final long RNDV_TX = 3;

    /** A long send waits for the peer to read it. tcp has no operation for it. */
    static final long RNDV_READ_DONE_WAIT = 4;

    /** A peer's long message is being read. */
    static final long RNDV_READ = 5;

    /** The answer to a peer's request is being written. */
    static final long RNDV_READ_DONE_SENT = 6;

    /** {@code rxm_buffer_size}. */
    static final int EAGER_BYTES = 16384;

    private static final Struct BUFFER = Struct.named("rxm_buf");
    static final Field STATE = BUFFER.field("state");
    static final Field EP = BUFFER.field("ep");
    static final Field CONN = BUFFER.field("conn");
    static final Field APP_CONTEXT = BUFFER.field("app_context");
    static final Field REPOST = BUFFER.field("repost");
    static final Field UNEXP_ENTRY = BUFFER.field("unexp_entry");

    /** The part of the application's memory that the message was matched with. */
    static final Field IOV_BASE = BUFFER.field("iov_base");

    static final Field IOV_LEN = BUFFER.field("iov_len");

    /** Whether another completion of the same receive is to come. */
    static final Field MORE = BUFFER.field("flags");

    /** The entry of the util code's receive context that the message was matched with. */
    static final Field PEER_ENTRY = BUFFER.field("peer_entry");

    /** The buffer that holds the answer to a peer's request. */
    static final Field RNDV_TX_BUF = BUFFER.field("rndv.tx_buf");

    private static final Field PKT = BUFFER.field("pkt", (int) RxmPacket.SIZE);

    static final long SIZE = BUFFER.size() + EAGER_BYTES;

    RxmBuffer(Heap heap, long address) {
        super(heap, address);
    }

    boolean isIn(long state) {
        return get(STATE) == state;
    }

    RxmEp ep() {
        return heap.attached(get(EP), RxmEp.class);
    }

    long packetAddress() {
        return at(PKT);
    }

    RxmPacket packet() {
        return RxmPacket.readFrom(heap, packetAddress());
    }

    /** An operation on tcp that has this buffer as its context. */
    Transfer operationOn(long memory, long length) {
        return new Transfer(memory, length, Transfer.ANY_ADDRESS, OptionalLong.empty(), address());
    }
}
