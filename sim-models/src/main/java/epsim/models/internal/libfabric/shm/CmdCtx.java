package epsim.models.internal.libfabric.shm;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import org.jspecify.annotations.Nullable;

/** {@code smr_cmd_ctx}: an unexpected message, and as much of its data as has been taken out of shared memory. */
final class CmdCtx extends Pointer {
    private static final Field BUF_ENTRY = Struct.named("smr_unexp_buf").field("entry");

    private static final Struct CTX = Struct.named("smr_cmd_ctx");
    static final Field ENTRY = CTX.listNode("entry");
    static final Field RX_ENTRY = CTX.field("rx_entry");

    /** {@code sar_entry}, which from 2.5 is {@code pend}. */
    static final Field PEND = CTX.field("pend");

    /** From 2.5: the borrowed command, or the copy. */
    static final Field CMD = CTX.field("cmd");

    /** The address that the message is filed under, which upstream keeps in the receive entry. */
    static final Field ADDR = CTX.field("addr");

    private static final Field RX_ID = CTX.field("rx_id");
    private static final Field BUF_LIST = CTX.field("buf_list", Slist.SIZE);
    private static final Field CMD_CPY = CTX.field("cmd_cpy", SmrCmd.BYTES);
    static final long BYTES = CTX.size();

    private final SmrEp ep;
    private final Slist buffers;

    CmdCtx(SmrEp ep, long address) {
        super(ep.domain.shm.heap, address);
        this.ep = ep;
        buffers = new Slist(ep.domain.sim(), at(BUF_LIST), BUF_ENTRY);
    }

    static CmdCtx of(SmrEp ep, UtilRxEntry entry) {
        return new CmdCtx(ep, entry.get(UtilRxEntry.PEER_CONTEXT));
    }

    /** A new one for {@code entry}, or null if memory is short. */
    static @Nullable CmdCtx allocate(SmrEp ep, UtilRxEntry entry, SmrCmd cmd) {
        CmdCtx ctx = new CmdCtx(ep, ep.pools.cmdCtx().alloc());
        if (ctx.address() == 0) {
            return null;
        }
        long id = cmd.get(SmrCmd.RX_ID);
        ctx.set(RX_ENTRY, entry.address());
        ctx.set(RX_ID, id);
        ctx.set(ADDR, ep.smrAv().map.address(id));
        ctx.heap.fill(ctx.at(BUF_LIST), Slist.SIZE, 0);
        entry.set(UtilRxEntry.PEER_CONTEXT, ctx.address());
        return ctx;
    }

    void free() {
        ep.pools.cmdCtx().free(address());
    }

    SmrCmd copy() {
        return new SmrCmd(heap, at(CMD_CPY));
    }

    /** {@code smr_get_addr}. */
    long source() {
        long address = get(ADDR);
        return address != Transfer.ANY_ADDRESS ? address : ep.smrAv().map.address(get(RX_ID));
    }

    /** An insert files each message that is still queued under its source. A claimed one stays without. */
    void fileUnderSource() {
        if (get(ADDR) == Transfer.ANY_ADDRESS) {
            set(ADDR, source());
        }
    }

    /** Keeps one more buffer of data. With {@code checked} it returns false if memory is short; without, it uses NULL. */
    boolean addBuffer(boolean checked) {
        long buffer = ep.pools.unexpBuf().alloc();
        if (buffer == 0 && checked) {
            return false;
        }
        buffers.insertTail(buffer);
        return true;
    }

    /** Keeps the batch that is in the SAR buffers, as far as memory lasts. Says whether it did. */
    boolean keepBatch(SmrPend pend, SmrCmd cmd, boolean checked) {
        for (long left = pend.nextBatch(cmd); left > 0; left -= SmrCmd.SAR_SIZE) {
            if (!addBuffer(checked)) {
                return false;
            }
            pend.add(SmrPend.BYTES_DONE, Math.min(left, SmrCmd.SAR_SIZE));
        }
        return true;
    }

    /** Empties the buffers into a receive, and returns how many bytes it took. */
    long drainInto(Iov iov, long size) {
        long bytes = 0;
        while (!buffers.isEmpty()) {
            long buffer = buffers.removeHead();
            bytes += iov.copyIn(heap, bytes, Math.min(size - bytes, SmrCmd.SAR_SIZE));
            ep.pools.unexpBuf().free(buffer);
        }
        return bytes;
    }

    void dropBuffers() {
        while (!buffers.isEmpty()) {
            ep.pools.unexpBuf().free(buffers.removeHead());
        }
    }
}
