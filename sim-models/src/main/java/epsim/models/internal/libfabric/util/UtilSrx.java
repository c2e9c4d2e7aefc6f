package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code util_srx_ctx}, which matches an endpoint's receives with the messages that arrive. Upstream has queues for
 * each source, tagged and untagged. The model has one queue of receives and one of messages.
 */
@Upstream(file = "prov/util/src/util_srx.c")
public final class UtilSrx extends Pointer {
    private static final Struct SRX = Struct.named("util_srx_ctx");
    private static final Field MSG_QUEUE = SRX.field("msg_queue", Slist.SIZE);
    private static final Field UNEXP_MSG_QUEUE = SRX.listNode("unexp_msg_queue");
    private static final Field UNSPEC_LOCK = SRX.field("unspec_lock");
    /** The model keeps no entries in these two, and only needs their places. */
    static final Field SRC_RECV_QUEUES = SRX.field("src_recv_queues", (int) UtilRxEntry.SIZE);

    static final Field SRC_TRECV_QUEUES = SRX.field("src_trecv_queues", (int) UtilRxEntry.SIZE);
    static final Field CQ = SRX.field("cq");

    /** {@code fi_ops_srx_peer}: what the provider does with a message that had to wait. */
    public interface PeerOps {
        /** The message has its receive now. Returns 0 or a negative error. */
        int start(UtilRxEntry entry);

        void discard(UtilRxEntry entry);

        /** The message's source, in the form in which the provider passes addresses to this class. */
        long getAddr(UtilRxEntry entry);

        /** Whether the provider gives back every entry that it has been handed before it closes the context. */
        default boolean freesEveryEntry() {
            return true;
        }
    }

    private final UtilVersion version;
    private final Dlist dlist;
    private final Slist msgQueue;
    private final BufPool rxPool;
    private final OfiLock lock;

    /** Null in the builds that do not have it. */
    private final @Nullable OfiLock unspecLock;

    private final UtilCq cq;
    private final PeerOps peerOps;

    private UtilSrx(UtilDomain domain, long address, BufPool rxPool, OfiLock lock, UtilCq cq, PeerOps peerOps) {
        super(domain.sim().heap(), address);
        this.rxPool = rxPool;
        this.lock = lock;
        this.cq = cq;
        this.peerOps = peerOps;
        version = domain.version();
        Genlock.Type type =
                domain.attributes().threading() == Domain.Threading.DOMAIN ? Genlock.Type.NOOP : Genlock.Type.MUTEX;
        unspecLock = version.has(UtilFix.SRX_UNSPEC_LOCK)
                ? new Genlock(domain.sim(), "srx.unspec_lock", at(UNSPEC_LOCK), type)
                : null;
        dlist = new Dlist(heap);
        msgQueue = new Slist(domain.sim(), at(MSG_QUEUE), UtilRxEntry.S_ENTRY);
        dlist.initHead(address, UNEXP_MSG_QUEUE);
        set(CQ, cq.address());
        cq.hold();
    }

    /** Makes the context and binds it to {@code cq}. Returns null if memory is short. */
    @Upstream("util_ep_srx_context")
    public static @Nullable UtilSrx epSrxContext(
            UtilDomain domain, String endpoint, int rxSize, OfiLock lock, UtilCq cq, PeerOps peerOps) {
        Heap heap = domain.sim().heap();
        long address = heap.tryCalloc(SRX.size(), endpoint + ".srx", "util_ep_srx_context");
        if (address == 0) {
            return null;
        }
        BufPool.Attributes attributes = new BufPool.Attributes(UtilRxEntry.SIZE, 16, 0, rxSize);
        BufPool rxPool = BufPool.create(
                domain.sim(), endpoint + ".srx.rx_pool", peerOps.freesEveryEntry() ? attributes.track() : attributes);
        if (rxPool == null) {
            heap.free(address);
            return null;
        }
        return new UtilSrx(domain, address, rxPool, lock, cq, peerOps);
    }

    /** Posts a receive for a message from {@code addr}. Returns 0 or a negative error. */
    public int receive(Transfer transfer, long addr) {
        return transfer.tag().isPresent() ? genericTrecv(transfer, addr) : genericRecv(transfer, addr);
    }

    @Upstream("util_srx_generic_recv")
    private int genericRecv(Transfer transfer, long addr) {
        return postOrStart(transfer, addr);
    }

    @Upstream("util_srx_generic_trecv")
    private int genericTrecv(Transfer transfer, long addr) {
        return postOrStart(transfer, addr);
    }

    /** {@code fi_trecvmsg} with {@code FI_PEEK}, {@code FI_CLAIM} or {@code FI_DISCARD}. */
    @Upstream("util_srx_generic_trecv")
    public int peek(Transfer transfer, long addr, Peek flags) {
        return lock.around(() -> new SrxPeek(heap, this, rxPool, cq, peerOps).run(transfer, addr, flags));
    }

    private int postOrStart(Transfer transfer, long addr) {
        lock.lock();
        int result;
        UtilRxEntry entry = searchUnexp(transfer.tag(), addr, true);
        if (entry != null) {
            entry.init(transfer, addr);
            result = peerOps.start(entry);
        } else {
            entry = allocRxEntry();
            if (entry != null) {
                entry.init(transfer, addr);
                msgQueue.insertTail(entry.address());
            }
            result = entry == null ? Errno.ENOMEM.result() : 0;
        }
        lock.unlock();
        return result;
    }

    /** Posts a buffer that takes messages until less than {@code minMultiRecvSize} of it is left. */
    @Upstream("util_generic_mrecv")
    public int genericMrecv(Transfer transfer, long addr, long minMultiRecvSize) {
        lock.lock();
        UtilRxEntry owner = allocRxEntry();
        if (owner == null) {
            lock.unlock();
            return Errno.ENOMEM.result();
        }
        owner.init(transfer, addr);
        owner.setBits(UtilRxEntry.FLAGS, UtilRxEntry.FI_MULTI_RECV);
        owner.set(UtilRxEntry.MULTI_RECV_REF, 0);
        owner.set(UtilRxEntry.MIN_MULTI_RECV_SIZE, minMultiRecvSize);
        UtilRxEntry entry;
        while ((entry = searchUnexp(transfer.tag(), addr, true)) != null) {
            boolean bufDone = owner.shareWith(entry, entry.get(UtilRxEntry.MSG_SIZE));
            int result = peerOps.start(entry);
            if (result != 0 || bufDone) {
                lock.unlock();
                return result;
            }
        }
        msgQueue.insertTail(owner.address());
        lock.unlock();
        return 0;
    }

    /** The oldest waiting message that a receive matches. */
    @Nullable
    UtilRxEntry searchUnexp(OptionalLong tag, long addr, boolean remove) {
        lockUnspec();
        long found = dlist.findFirstMatch(
                at(UNEXP_MSG_QUEUE),
                UtilRxEntry.D_ENTRY,
                each -> entryAt(each).hasTag(tag)
                        && (addr == Transfer.ANY_ADDRESS || addr == peerOps.getAddr(entryAt(each))));
        if (found != 0 && remove) {
            dlist.remove(found, UtilRxEntry.D_ENTRY);
        }
        unlockUnspec();
        return found == 0 ? null : entryAt(found);
    }

    private void lockUnspec() {
        if (unspecLock != null) {
            unspecLock.lock();
        }
    }

    private void unlockUnspec() {
        if (unspecLock != null) {
            unspecLock.unlock();
        }
    }

    /**
     * Gives a message the oldest receive that matches it. If there is none the result is a new, unexpected entry for
     * {@link #queueMsg}, and if memory is short it is null. The caller holds the lock.
     */
    @Upstream("util_get_msg")
    public @Nullable UtilRxEntry getMsg(long addr, OptionalLong tag, long msgSize) {
        if (tag.isEmpty() && addr != Transfer.ANY_ADDRESS && !version.has(UtilFix.MATCH_READS_QUEUE_HEAD)) {
            LongPredicate wildcard = untaggedFrom(Transfer.ANY_ADDRESS);
            if (msgQueue.findFirstMatch(untaggedFrom(addr)) != 0 && msgQueue.removeFirstMatch(wildcard) != 0) {
                // To compare the two receives' ages, upstream takes the queue itself for its first entry. That entry's
                // fields lie in the empty array behind the queue, so it is the oldest, and has no buffer.
                UtilRxEntry overlay = entryAt(at(SRC_RECV_QUEUES));
                overlay.set(UtilRxEntry.STATUS, UtilRxEntry.MATCHED);
                return overlay;
            }
        }
        long found = msgQueue.findFirstMatch(each -> {
            long wanted = entryAt(each).get(UtilRxEntry.ADDR);
            return (wanted == Transfer.ANY_ADDRESS || wanted == addr)
                    && entryAt(each).hasTag(tag);
        });
        if (found == 0) {
            return initUnexp(tag, msgSize);
        }
        UtilRxEntry posted = entryAt(found);
        if (posted.hasAny(UtilRxEntry.FLAGS, UtilRxEntry.FI_MULTI_RECV)) {
            UtilRxEntry part = allocRxEntry();
            if (part != null && posted.shareWith(part, msgSize)) {
                msgQueue.removeFirstMatch(each -> each == found);
            }
            return part;
        }
        posted.set(UtilRxEntry.STATUS, UtilRxEntry.MATCHED);
        msgQueue.removeFirstMatch(each -> each == found);
        return posted;
    }

    private LongPredicate untaggedFrom(long addr) {
        return each ->
                entryAt(each).get(UtilRxEntry.ADDR) == addr && entryAt(each).hasTag(OptionalLong.empty());
    }

    private @Nullable UtilRxEntry initUnexp(OptionalLong tag, long msgSize) {
        UtilRxEntry entry = allocRxEntry();
        if (entry != null) {
            entry.set(UtilRxEntry.STATUS, UtilRxEntry.UNEXP);
            entry.set(UtilRxEntry.MSG_SIZE, msgSize);
            entry.setTag(tag);
        }
        return entry;
    }

    /** The caller holds the lock. */
    @Upstream("util_queue_msg")
    public void queueMsg(UtilRxEntry entry) {
        lockUnspec();
        dlist.insertTail(entry.address(), UtilRxEntry.D_ENTRY, at(UNEXP_MSG_QUEUE));
        unlockUnspec();
    }

    /** The last part of a used-up multi-receive buffer releases it, in a completion of its own. */
    @Upstream("util_free_entry")
    public void freeEntry(UtilRxEntry entry) {
        UtilRxEntry owner = entryAt(entry.get(UtilRxEntry.OWNER_CONTEXT));
        if (owner.address() != 0
                && owner.add(UtilRxEntry.MULTI_RECV_REF, -1) == 0
                && owner.get(UtilRxEntry.IOV_LEN) < owner.get(UtilRxEntry.MIN_MULTI_RECV_SIZE)) {
            cq.write(owner.get(UtilRxEntry.CONTEXT), 0, false);
            rxPool.free(owner.address());
        }
        if (version.has(UtilFix.UNLINK_UNEXPECTED_ENTRY) && entry.isUnexpected()) {
            dlist.remove(entry.address(), UtilRxEntry.D_ENTRY);
        }
        rxPool.free(entry.address());
    }

    public void foreachUnspec() {
        foreachUnspec(entry -> {});
    }

    /** Upstream files the waiting messages under their sources. With one queue, the model only walks them. */
    @Upstream("util_foreach_unspec")
    public void foreachUnspec(Consumer<UtilRxEntry> getAddr) {
        lockUnspec();
        dlist.forEachSafe(at(UNEXP_MSG_QUEUE), UtilRxEntry.D_ENTRY, entry -> {
            getAddr.accept(entryAt(entry));
            return true;
        });
        unlockUnspec();
    }

    /** Upstream has no such call. It is for our {@code close-drops-requests}, whose caller holds the lock. */
    public void discardIf(Predicate<UtilRxEntry> unwanted) {
        dlist.forEachSafe(at(UNEXP_MSG_QUEUE), UtilRxEntry.D_ENTRY, entry -> {
            if (unwanted.test(entryAt(entry))) {
                dlist.remove(entry, UtilRxEntry.D_ENTRY);
                peerOps.discard(entryAt(entry));
                rxPool.free(entry);
            }
            return true;
        });
    }

    /** Only a receive that is still queued can be cancelled, and a multi-receive buffer only between messages. */
    @Upstream("util_srx_cancel")
    public int cancel(long context) {
        return lock.around(() -> cancellation().cancelRecv(context));
    }

    private SrxCancel cancellation() {
        return new SrxCancel(heap, address(), msgQueue, rxPool, version);
    }

    /** Posted receives are cancelled, or with {@code srx-close-discards} go without a completion. */
    @Upstream("util_srx_close")
    public void close() {
        lock.lock();
        freeEntries();
        lock.unlock();
        heap.free(address());
    }

    /** For our {@code close-keeps-srx-lock}, whose caller holds the lock. */
    @Upstream("util_srx_close")
    public void closeUnderLock() {
        freeEntries();
        heap.free(address());
    }

    private void freeEntries() {
        while (!msgQueue.isEmpty()) {
            long entry = msgQueue.removeHead();
            if (version.has(UtilFix.SRX_CLOSE_DISCARDS)) {
                rxPool.free(entry);
            } else {
                cancellation().cancelEntry(address(), entryAt(entry));
            }
        }
        while (!dlist.isEmpty(at(UNEXP_MSG_QUEUE))) {
            long entry = dlist.popFront(at(UNEXP_MSG_QUEUE), UtilRxEntry.D_ENTRY);
            peerOps.discard(entryAt(entry));
            rxPool.free(entry);
        }
        cq.release();
        rxPool.destroy();
    }

    private @Nullable UtilRxEntry allocRxEntry() {
        UtilRxEntry entry = entryAt(rxPool.alloc());
        if (entry.address() == 0) {
            return null;
        }
        entry.set(UtilRxEntry.OWNER_CONTEXT, 0);
        entry.set(UtilRxEntry.IOV, entry.address());
        return entry;
    }

    private UtilRxEntry entryAt(long address) {
        return new UtilRxEntry(heap, address);
    }
}
