package epsim.models.internal.libfabric.tcp.common;

import static java.util.Objects.requireNonNull;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.util.UtilCntr;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A transfer entry: one send, receive, RMA write or acknowledgement, or half of an RMA read. It lives in a pool slot. */
public final class Xfer extends Pointer {
    public static final long RECV = 1;
    static final long TAGGED = 1 << 1;
    /** It gets no completion. */
    public static final long INTERNAL_XFER = 1 << 2;
    /** It holds a message that no receive has matched. */
    public static final long SAVED_XFER = 1 << 3;

    public static final long MULTI_RECV = 1 << 4;
    /** It is the last part of a multi-receive buffer. */
    public static final long RELEASES_BUFFER = 1 << 5;
    /** Its {@code cq_flags} lack {@code FI_COMPLETION}: only an error gets an entry. */
    public static final long NO_COMPLETION = 1 << 6;
    /** Not even an error gets an entry. */
    public static final long INJECT_OP = 1 << 7;
    /** Once written, it waits for the peer's acknowledgement. */
    static final long NEED_ACK = 1 << 8;
    /** It is a send from the caller's memory. */
    static final long SEND = 1 << 9;
    /** Its buffer is its own. */
    public static final long FREE_BUF = 1 << 10;
    /** It takes only the message that was claimed with its context. */
    public static final long CLAIM_RECV = 1 << 11;
    /** Its buffer is longer than its message, and nothing tells the socket so. */
    public static final long UNTRUNCATED = 1 << 12;

    private static final Struct XFER = Struct.named("xfer_entry");
    public static final Field ENTRY = XFER.field("entry");
    public static final Field CTRL_FLAGS = XFER.field("ctrl_flags");
    public static final Field CONTEXT = XFER.field("context");
    public static final Field CQ = XFER.field("cq");
    public static final Field CNTR = XFER.field("cntr");
    /** In a peer's write, or the response to its read, the address to which the {@link RemoteAccess} is attached. */
    public static final Field RMA_IOV = XFER.field("rma_iov");

    public static final Field IOV_BASE = XFER.field("iov_base");
    public static final Field IOV_LEN = XFER.field("iov_len");
    public static final Field HDR_SIZE = XFER.field("size");
    public static final Field TAG = XFER.field("tag");
    public static final Field SRC_ADDR = XFER.field("src_addr");
    /** In the request of an RMA read, the entry that waits for the response. */
    static final Field RESP_ENTRY = XFER.field("resp_entry");

    public static final Field SAVING_EP = XFER.field("saving_ep");
    public static final Field MRECV = XFER.field("mrecv");
    public static final Field MIN_MULTI_RECV_SIZE = XFER.field("min_multi_recv_size");
    /** In tcpx, the CQ or shared context whose pool it came from. */
    public static final Field OWNER = XFER.field("owner");

    private static final int SLOTS_PER_REGION = 1024;

    public Xfer(Heap heap, long address) {
        super(heap, address);
    }

    /** Those of a pool of entries, each with {@code inlineBytes} behind it. */
    public static BufPool.Attributes poolAttributes(long inlineBytes) {
        return new BufPool.Attributes(XFER.size() + inlineBytes, 16, 0, SLOTS_PER_REGION);
    }

    /** Clears a slot that was just taken; null for NULL. */
    public static @Nullable Xfer fresh(Heap heap, long slot) {
        if (slot == 0) {
            return null;
        }
        Xfer xfer = new Xfer(heap, slot);
        xfer.set(CTRL_FLAGS, 0);
        xfer.set(CONTEXT, 0);
        xfer.set(IOV_BASE, 0);
        xfer.set(CQ, 0);
        xfer.set(CNTR, 0);
        xfer.set(RMA_IOV, 0);
        xfer.set(RESP_ENTRY, 0);
        return xfer;
    }

    /** An entry for the next receive of a shared context's reserve, or null if there is none. */
    public static @Nullable Xfer fromReserve(Supplier<Optional<Transfer>> reserve, Supplier<@Nullable Xfer> allocate) {
        Transfer receive = reserve.get().orElse(null);
        Xfer xfer = receive == null ? null : allocate.get();
        if (receive != null && xfer != null) {
            xfer.describe(receive, RECV);
        }
        return xfer;
    }

    public static @Nullable Xfer orNull(Heap heap, long address) {
        return address == 0 ? null : new Xfer(heap, address);
    }

    /** Takes on the arguments of an application's call. */
    public void describe(Transfer transfer, long flags) {
        set(CTRL_FLAGS, flags | (transfer.tag().isPresent() ? TAGGED : 0));
        set(CONTEXT, transfer.context());
        set(IOV_BASE, transfer.buffer());
        set(IOV_LEN, transfer.length());
        if (transfer.tag().isPresent()) {
            set(TAG, transfer.tag().getAsLong());
            set(SRC_ADDR, transfer.address());
        }
    }

    public boolean is(long flags) {
        return hasAny(CTRL_FLAGS, flags);
    }

    public UtilCq cq() {
        return heap.attached(get(CQ), UtilCq.class);
    }

    public void countOn(@Nullable UtilCntr cntr) {
        set(CNTR, cntr == null ? 0 : cntr.address());
    }

    /** Tells its counter, if it has one, of its success or failure. */
    public void count(boolean success) {
        long cntr = get(CNTR);
        if (cntr != 0 && success) {
            heap.attached(cntr, UtilCntr.class).increment();
        } else if (cntr != 0) {
            heap.attached(cntr, UtilCntr.class).incrementErrors();
        }
    }

    /** The local memory that a peer writes or reads with it, or null. */
    public @Nullable RemoteAccess access() {
        long rmaIov = get(RMA_IOV);
        return rmaIov == 0 ? null : heap.attached(rmaIov, RemoteAccess.class);
    }

    /** Writes a range of the message into the buffer, as far as that has room. */
    public void store(long offset, long length) {
        long buffer = get(IOV_BASE);
        long stored = Math.min(length, get(IOV_LEN) - offset);
        if (buffer != 0) {
            BufferContents.copyIn(heap, buffer, offset, stored, BufferContents.STREAM);
        } else if (get(RMA_IOV) != 0) {
            requireNonNull(access()).copy(offset, stored);
        }
    }

    /** Writes the successful completion. {@code more} is for a multi-receive buffer that stays posted. */
    public void complete(boolean more) {
        UtilCq cq = cq();
        cq.write(get(CONTEXT), is(RECV) ? get(HDR_SIZE) : 0, more);
        cq.signalWait();
    }
}
