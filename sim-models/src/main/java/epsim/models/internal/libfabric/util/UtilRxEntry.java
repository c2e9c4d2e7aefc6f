package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Transfer;
import java.util.OptionalLong;

/** {@code util_rx_entry}: a receive that waits for its message, a message that waits for its receive, or the pair. */
public final class UtilRxEntry extends Pointer {
    static final int POSTED = 0;
    static final int UNEXP = 1;
    static final int MATCHED = 2;

    static final int FI_TAGGED = 1;
    static final int FI_MULTI_RECV = 2;

    private static final Struct RX_ENTRY = Struct.named("util_rx_entry");
    static final Field D_ENTRY = RX_ENTRY.listNode("d_entry");
    static final Field S_ENTRY = RX_ENTRY.field("s_entry");
    static final Field STATUS = RX_ENTRY.field("status", 4);
    static final Field FLAGS = RX_ENTRY.field("flags", 4);
    static final Field TAG = RX_ENTRY.field("tag");
    static final Field ADDR = RX_ENTRY.field("addr");
    static final Field MSG_SIZE = RX_ENTRY.field("msg_size");
    static final Field MULTI_RECV_REF = RX_ENTRY.field("multi_recv_ref");
    /** Upstream keeps this in the context, where the application sets it as an option. */
    static final Field MIN_MULTI_RECV_SIZE = RX_ENTRY.field("min_multi_recv_size");

    /** Upstream keeps the buffer's address and length behind the entry, and points to them. */
    static final Field IOV = RX_ENTRY.field("iov");

    public static final Field CONTEXT = RX_ENTRY.field("context");
    public static final Field IOV_BASE = RX_ENTRY.field("iov_base");
    public static final Field IOV_LEN = RX_ENTRY.field("iov_len");
    /** The provider's packet, while the message is unexpected. */
    public static final Field PEER_CONTEXT = RX_ENTRY.field("peer_context");
    /** The multi-receive buffer that this entry is a part of, or NULL. */
    public static final Field OWNER_CONTEXT = RX_ENTRY.field("owner_context");

    static final long SIZE = RX_ENTRY.size();

    public UtilRxEntry(Heap heap, long address) {
        super(heap, address);
    }

    /** {@code iov[0].iov_base}, through the entry's pointer. */
    public long followIov() {
        return heap.read(get(IOV), IOV_BASE);
    }

    public boolean isUnexpected() {
        return get(STATUS) == UNEXP;
    }

    /** {@code util_init_rx_entry}. */
    void init(Transfer transfer, long addr) {
        set(STATUS, POSTED);
        setTag(transfer.tag());
        set(ADDR, addr);
        set(CONTEXT, transfer.context());
        set(IOV_BASE, transfer.buffer());
        set(IOV_LEN, transfer.length());
    }

    void setTag(OptionalLong tag) {
        set(FLAGS, tag.isPresent() ? FI_TAGGED : 0);
        set(TAG, tag.orElse(0));
    }

    boolean hasTag(OptionalLong tag) {
        return hasAny(FLAGS, FI_TAGGED) == tag.isPresent() && get(TAG) == tag.orElse(0);
    }

    /** Gives the start of this multi-receive buffer to a message, and says whether that has used the buffer up. */
    boolean shareWith(UtilRxEntry part, long msgSize) {
        long length = Math.min(msgSize, get(IOV_LEN));
        part.set(STATUS, MATCHED);
        part.set(OWNER_CONTEXT, address());
        part.set(CONTEXT, get(CONTEXT));
        part.set(IOV_BASE, get(IOV_BASE));
        part.set(IOV_LEN, length);
        add(MULTI_RECV_REF, 1);
        add(IOV_BASE, length);
        return add(IOV_LEN, -length) < get(MIN_MULTI_RECV_SIZE);
    }
}
