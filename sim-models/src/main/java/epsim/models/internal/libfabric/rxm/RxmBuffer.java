package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.util.RdmConn;
import java.util.OptionalLong;

/** {@code rxm_tx_buf} or {@code rxm_rx_buf}: a pool slot that is the context of an operation on tcp. */
final class RxmBuffer extends Pointer {
    /** An eager send. */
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

    /** An inject that goes as a send of a copy. */
    static final long INJECT_TX = 7;

    /** An application's read or write. */
    static final long RMA = 8;

    /** A long send waits to be told where to write. tcp has no operation for it. */
    static final long RNDV_WRITE_DATA_WAIT = 9;

    /** A long send is being written to the peer's memory. */
    static final long RNDV_WRITE = 10;

    /** The peer is being told that a long send has been written. */
    static final long RNDV_WRITE_DONE_SENT = 11;

    /** The peer is being told where to write its long message. */
    static final long RNDV_WRITE_DATA_SENT = 12;

    /** A long receive waits for the peer to write it. tcp has no operation for it. */
    static final long RNDV_WRITE_DONE_WAIT = 13;

    /** {@code rxm_buffer_size}. */
    static final int EAGER_BYTES = 16384;

    private static final Struct BUFFER = Struct.named("rxm_buf");
    static final Field STATE = BUFFER.field("state");
    static final Field EP = BUFFER.field("ep");
    static final Field CONN = BUFFER.field("conn");
    static final Field APP_CONTEXT = BUFFER.field("app_context");
    static final Field REPOST = BUFFER.field("repost");
    static final Field UNEXP_ENTRY = BUFFER.field("unexp_entry");
    static final Field RNDV_WAIT_ENTRY = BUFFER.listNode("rndv_wait_entry");
    static final Field PROTO_INFO = BUFFER.field("proto_info");

    /** The sender's {@code fi_addr_t} when the message came, or {@link Transfer#ANY_ADDRESS} if that was not known. */
    static final Field SOURCE = BUFFER.field("unexp_msg.addr");

    /** Whether an {@link #RMA} is a write. */
    static final Field WRITES = BUFFER.field("comp_flags");

    /** The key of the region that the peer is to write. */
    static final Field KEY = BUFFER.field("key");

    /** The part of the application's memory that the message was matched with. */
    static final Field IOV_BASE = BUFFER.field("iov_base");

    static final Field IOV_LEN = BUFFER.field("iov_len");

    /** Whether another completion of the same receive is to come. */
    static final Field MORE = BUFFER.field("flags");

    /** The entry of the util code's receive context that the message was matched with. */
    static final Field PEER_ENTRY = BUFFER.field("peer_entry");

    /** The buffer that holds this side's last packet of a rendezvous. */
    static final Field RNDV_TX_BUF = BUFFER.field("rndv.tx_buf");

    private static final Field PKT = BUFFER.field("pkt", (int) RxmPacket.SIZE);

    static final long SIZE = BUFFER.size() + EAGER_BYTES;

    RxmBuffer(Heap heap, long address) {
        super(heap, address);
    }

    boolean isIn(long state) {
        return get(STATE) == state;
    }

    /** Whether it belongs to a long send, and not to a long receive. */
    boolean isLongSend() {
        long state = get(STATE);
        return state == RNDV_TX
                || state == RNDV_READ_DONE_WAIT
                || state == RNDV_WRITE_DATA_WAIT
                || state == RNDV_WRITE
                || state == RNDV_WRITE_DONE_SENT;
    }

    RdmConn connection() {
        return new RdmConn(heap, get(CONN));
    }

    RxmBuffer rndvTxBuf() {
        return new RxmBuffer(heap, get(RNDV_TX_BUF));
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

    /** An operation on the application's memory that the message was matched with, or is sent from. */
    Transfer operationOnIov() {
        return operationOn(get(IOV_BASE), get(IOV_LEN));
    }

    /** An operation on tcp that has this buffer as its context. */
    Transfer operationOn(long memory, long length) {
        return new Transfer(memory, length, Transfer.ANY_ADDRESS, OptionalLong.empty(), address());
    }
}
