package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.util.UtilCq;
import org.jspecify.annotations.Nullable;

/** A transfer entry: one send, receive, or half of an RMA read. It lives in a pool slot. */
public final class Xfer extends Pointer {
    public static final long RECEIVE = 1;
    public static final long TAGGED = 1 << 1;
    /** It gets no completion. */
    public static final long INTERNAL = 1 << 2;
    /** It holds a message that no receive has matched. */
    public static final long SAVED = 1 << 3;

    public static final long MULTI_RECEIVE = 1 << 4;
    /** It is the last part of a multi-receive buffer. */
    public static final long RELEASES_BUFFER = 1 << 5;

    private static final Struct XFER = Struct.named("xfer_entry");
    public static final Field ENTRY = XFER.field("entry");
    public static final Field FLAGS = XFER.field("ctrl_flags");
    public static final Field CONTEXT = XFER.field("context");
    public static final Field CQ = XFER.field("cq");
    public static final Field BUFFER = XFER.field("iov_base");
    public static final Field CAPACITY = XFER.field("iov_len");
    public static final Field MESSAGE_SIZE = XFER.field("size");
    public static final Field TAG = XFER.field("tag");
    public static final Field SOURCE = XFER.field("src_addr");
    /** In the request of an RMA read, the entry that waits for the response. */
    public static final Field RESPONSE = XFER.field("resp_entry");

    public static final Field SAVING_EP = XFER.field("saving_ep");
    public static final Field SLICES = XFER.field("mrecv");
    public static final Field MINIMUM_FREE = XFER.field("min_multi_recv_size");
    /** In tcpx, the CQ or shared context whose pool it came from. */
    public static final Field OWNER = XFER.field("owner");

    private static final int SLOTS_PER_REGION = 1024;

    public Xfer(Heap heap, long address) {
        super(heap, address);
    }

    /** A pool of entries, each with {@code inlineBytes} behind it. Null if memory is short. */
    public static @Nullable BufPool createPool(Sim sim, String owner, long inlineBytes) {
        return BufPool.create(
                sim, owner + ".xfer_pool", new BufPool.Attributes(XFER.size() + inlineBytes, 16, 0, SLOTS_PER_REGION));
    }

    /** Clears a slot that was just taken; null for NULL. */
    public static @Nullable Xfer fresh(Heap heap, long slot) {
        if (slot == 0) {
            return null;
        }
        Xfer xfer = new Xfer(heap, slot);
        xfer.set(FLAGS, 0);
        xfer.set(CONTEXT, 0);
        xfer.set(BUFFER, 0);
        xfer.set(CQ, 0);
        xfer.set(RESPONSE, 0);
        return xfer;
    }

    public static @Nullable Xfer orNull(Heap heap, long address) {
        return address == 0 ? null : new Xfer(heap, address);
    }

    /** Takes on the arguments of an application's call. */
    public void describe(Transfer transfer, long flags) {
        set(FLAGS, flags | (transfer.tag().isPresent() ? TAGGED : 0));
        set(CONTEXT, transfer.context());
        set(BUFFER, transfer.buffer());
        set(CAPACITY, transfer.length());
        if (transfer.tag().isPresent()) {
            set(TAG, transfer.tag().getAsLong());
            set(SOURCE, transfer.address());
        }
    }

    public boolean is(long flags) {
        return hasAny(FLAGS, flags);
    }

    public UtilCq cq() {
        return heap.attached(get(CQ), UtilCq.class);
    }

    /** Writes a range of the message into the buffer, as far as that has room. */
    public void store(long offset, long length) {
        long buffer = get(BUFFER);
        long stored = Math.min(length, get(CAPACITY) - offset);
        if (buffer != 0 && stored > 0) {
            heap.fill(buffer + offset, stored, 0);
        }
    }

    /** Writes the successful completion. {@code more} is for a multi-receive buffer that stays posted. */
    public void complete(boolean more) {
        UtilCq cq = cq();
        cq.write(get(CONTEXT), is(RECEIVE) ? get(MESSAGE_SIZE) : 0, more);
        cq.signalWait();
    }
}
