package epsim.models.internal.libfabric.shm;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.TransmitFlag;
import java.util.OptionalLong;

/** {@code smr_cmd}: in a region's queue, on its sender's command stack, or copied into the receiver's heap. */
final class SmrCmd extends Pointer {
    /** {@code SMR_SAR_SIZE}. */
    static final long SAR_SIZE = 32768;

    static final int REMOTE_CQ_DATA = 1;
    static final int BUFFER_RECV = 2;
    static final int OP_ERROR = 4;
    static final int RETURN_CMD = 8;

    private static final ImmutableList<Op> OPS = ImmutableList.copyOf(Op.values());
    private static final ImmutableList<Proto> PROTOS = ImmutableList.copyOf(Proto.values());

    private static final Struct CMD = Struct.named("smr_cmd");
    private static final Field OP = CMD.field("op", 1);
    private static final Field PROTO = CMD.field("proto", 1);
    static final Field FLAGS = CMD.field("smr_flags", 2);
    static final Field BUF_BATCH_SIZE = CMD.field("buf_batch_size", 4);

    /** The receiver's id for the sender, and the sender's for the receiver. */
    static final Field RX_ID = CMD.field("rx_id", 4);

    static final Field TX_ID = CMD.field("tx_id", 4);
    static final Field SIZE = CMD.field("size");

    /** In a connection request, the sender's name. */
    static final Field TAG = CMD.field("tag");

    /** The sender's buffer, or the target of a peer's RMA. */
    static final Field IOV_BASE = CMD.field("iov_base");

    static final Field RMA_IOV = CMD.field("rma_iov");

    /** The sender's segment. In a connection request it stands for the sender's pid. */
    static final Field SENDER = CMD.field("pid");

    /** Up to 2.4, the sender's {@code smr_resp}. In a slot from 2.5, the command that the sender lends, if any. */
    static final Field LINK = CMD.field("src_data");

    private static final ImmutableList<Field> COPIED = ImmutableList.of(
            OP, PROTO, FLAGS, BUF_BATCH_SIZE, RX_ID, TX_ID, SIZE, TAG, IOV_BASE, RMA_IOV, SENDER, LINK);

    static final Field TX_CTX = CMD.field("tx_ctx");
    static final Field RX_CTX = CMD.field("rx_ctx");

    /** For a command that a peer lends, the application's mapping that the pointer to it lies in. */
    static final Field MAPPING = CMD.field("local_region");

    static final int BYTES = (int) CMD.size();

    SmrCmd(Heap heap, long address) {
        super(heap, address);
    }

    static SmrCmd inSharedMemory(Heap heap, String name) {
        return new SmrCmd(heap, heap.global(BYTES, name));
    }

    /** Follows a pointer, which for a borrowed command goes through the mapping of its sender's region. */
    static SmrCmd follow(Heap heap, long pointer) {
        SmrCmd cmd = new SmrCmd(heap, pointer);
        long mapping = cmd.get(MAPPING);
        if (mapping != 0) {
            SmrRegion.at(heap, mapping);
        }
        return cmd;
    }

    Op op() {
        return OPS.get((int) get(OP));
    }

    Proto proto() {
        return PROTOS.get((int) get(PROTO));
    }

    long size() {
        return get(SIZE);
    }

    boolean has(int flag) {
        return hasAny(FLAGS, flag);
    }

    OptionalLong tag() {
        return op() == Op.TAGGED ? OptionalLong.of(get(TAG)) : OptionalLong.empty();
    }

    Segment sender() {
        return heap.attached(get(SENDER), Segment.class);
    }

    /** {@code smr_generic_format}, and the protocol's own part. */
    void format(Request request, Proto proto, Segment sender, long txId, long rxId) {
        set(OP, OPS.indexOf(request.op()));
        set(PROTO, PROTOS.indexOf(proto));
        set(FLAGS, request.has(TransmitFlag.REMOTE_DATA) ? REMOTE_CQ_DATA : 0);
        set(TX_ID, txId);
        set(RX_ID, rxId);
        set(SIZE, request.size());
        set(TAG, request.tag());
        set(IOV_BASE, request.buffer());
        set(RMA_IOV, request.target());
        set(SENDER, sender.handle);
    }

    void formatConnreq(Segment sender, long name, long txId) {
        set(OP, OPS.indexOf(Op.CONNREQ));
        set(TAG, name);
        set(TX_ID, txId);
        set(SENDER, sender.handle);
    }

    void copyFrom(SmrCmd other) {
        for (Field field : COPIED) {
            set(field, other.get(field));
        }
    }

    /** The bytes that one batch of SAR buffers holds. */
    long batchBytes() {
        return get(BUF_BATCH_SIZE) * SAR_SIZE;
    }

    /** From 2.5: tells the sender that the transfer has failed. */
    void fail() {
        setBits(FLAGS, OP_ERROR);
    }
}
