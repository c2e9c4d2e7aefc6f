package epsim.models.internal.libfabric.shm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;

/** {@code smr_pend_entry}: a transfer that takes more than one step, at its sender or its receiver. */
final class SmrPend extends Pointer {
    private static final Struct PEND = Struct.named("smr_pend_entry");
    static final Field ENTRY = PEND.listNode("entry");
    static final Field RX_ENTRY = PEND.field("rx_entry");

    /** Up to 2.4: the unexpected message that its segments are kept for. */
    static final Field CMD_CTX = PEND.field("cmd_ctx");

    static final Field COMP_CTX = PEND.field("comp_ctx");
    static final Field BYTES_DONE = PEND.field("bytes_done");

    /** A sender's mapping of the receiver's region, which only our own fix looks at. */
    static final Field REGION = PEND.field("region");

    private static final Field IOV_BASE = PEND.field("iov_base");
    private static final Field IOV_LEN = PEND.field("iov_len");
    private static final Field TARGET = PEND.field("mr");

    /** From 2.5: NULL for an unexpected message, until it has a receive. */
    static final Field SAR_COPY_FN = PEND.field("sar_copy_fn");

    /** Up to 2.4. */
    private static final Field CMD = PEND.field("cmd", SmrCmd.BYTES);

    static final long BYTES = PEND.size();

    SmrPend(Heap heap, long address) {
        super(heap, address);
    }

    /** One that is in no pool: a peer's, or one of {@code tx_fs}. */
    static SmrPend outsidePools(Heap heap, String name) {
        return new SmrPend(heap, heap.global(BYTES, name));
    }

    void init(Iov iov, long context, long rxEntry) {
        set(RX_ENTRY, rxEntry);
        set(CMD_CTX, 0);
        set(BYTES_DONE, 0);
        aimAt(iov, context);
    }

    void aimAt(Iov iov, long context) {
        set(COMP_CTX, context);
        set(IOV_BASE, iov.base());
        set(IOV_LEN, iov.length());
        set(TARGET, iov.target());
    }

    Iov iov() {
        return new Iov(get(IOV_BASE), get(IOV_LEN), get(TARGET));
    }

    SmrCmd cmd() {
        return new SmrCmd(heap, at(CMD));
    }

    boolean isDone(SmrCmd cmd) {
        return get(BYTES_DONE) == cmd.size();
    }

    /** The bytes that the next batch of SAR buffers carries. */
    long nextBatch(SmrCmd cmd) {
        return Math.min(cmd.batchBytes(), cmd.size() - get(BYTES_DONE));
    }

    /** Moves one batch between the SAR buffers and this end's memory. What does not fit is not counted. */
    void copyBatch(SmrCmd cmd, boolean toBuffers) {
        long done = get(BYTES_DONE);
        long wanted = nextBatch(cmd);
        set(BYTES_DONE, done + (toBuffers ? iov().copyOut(heap, done, wanted) : iov().copyIn(heap, done, wanted)));
    }
}
