package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** {@code xnet_srx}: the posted receives of an RDM endpoint, or of rxm. */
@Upstream(file = "prov/tcp/src/xnet_srx.c")
final class XnetSrx extends Pointer implements MsgSrx {
    private static final Struct SRX = Struct.named("xnet_srx");
    private static final Field CQ = SRX.field("cq");
    private static final Field CNTR = SRX.field("cntr");
    private static final Field RX_QUEUE = SRX.field("rx_queue", Slist.SIZE);
    private static final Field TAG_QUEUE = SRX.field("tag_queue", Slist.SIZE);
    private static final Field SAVED_MSGS = SRX.field("saved_msgs", Slist.SIZE);

    final DomainPointer domainPointer;
    private final TcpVersion version;
    private final String name;
    private final @Nullable XnetConnections connections;
    private final Dlist dlist;
    private final Slist rxQueue;
    /** Upstream keeps a queue for each source and merges them by age, which matches as this one queue does. */
    private final Slist tagQueue;

    private final Slist savedMsgs;
    private Supplier<Optional<Transfer>> reserve = Optional::empty;

    private XnetSrx(XnetDomain domain, long address, String name, @Nullable XnetConnections connections) {
        super(domain.sim().heap(), address);
        domainPointer = new DomainPointer(domain);
        version = domain.tcpVersion;
        this.name = name;
        this.connections = connections;
        dlist = new Dlist(heap);
        rxQueue = new Slist(domain.sim(), at(RX_QUEUE), Xfer.ENTRY);
        tagQueue = new Slist(domain.sim(), at(TAG_QUEUE), Xfer.ENTRY);
        savedMsgs = new Slist(domain.sim(), at(SAVED_MSGS), SavedMessages.NEXT);
        heap.attach(address, this);
        domain.hold();
    }

    @Upstream("xnet_srx_context")
    static @Nullable XnetSrx open(XnetDomain domain, String name, @Nullable XnetConnections connections) {
        return Allocation.create(
                domain.sim().heap(), SRX, name, "xnet_srx_context", at -> new XnetSrx(domain, at, name, connections));
    }

    XnetProgress srx2Progress() {
        return domainPointer.get().progress();
    }

    @Upstream("xnet_srx_bind")
    void bind(UtilCq cq, @Nullable UtilCntr cntr) {
        set(CQ, cq.address());
        cq.hold();
        if (cntr != null) {
            set(CNTR, cntr.address());
            cntr.hold();
        }
    }

    @Override
    @Upstream("xnet_srx_recv")
    public int receive(Transfer transfer) {
        return post(transfer, Xfer.RECV, 0);
    }

    @Upstream("xnet_srx_recvmsg")
    int recvmsg(Transfer transfer, long minimumFree) {
        return post(transfer, Xfer.RECV | Xfer.MULTI_RECV, minimumFree);
    }

    /** Only a claim counts: a peek ends before the counter is set. */
    @Upstream("xnet_srx_trecvmsg")
    int trecvmsg(Transfer transfer, Peek flags, XnetPeek peek) {
        return withEntry(transfer, Xfer.RECV, xfer -> {
            if (flags != Peek.RECEIVE_CLAIMED && flags != Peek.DISCARD_CLAIMED) {
                xfer.countOn(null);
                return peek.peek(xfer, flags);
            }
            int result = peek.claim(xfer, flags == Peek.DISCARD_CLAIMED);
            if (result != 0) {
                srx2Progress().freeXfer(xfer);
            }
            return result;
        });
    }

    private int post(Transfer transfer, long flags, long minimumFree) {
        return withEntry(transfer, flags, xfer -> {
            xfer.set(Xfer.MRECV, 0);
            xfer.set(Xfer.MIN_MULTI_RECV_SIZE, minimumFree);
            if (transfer.tag().isPresent()) {
                srxTag(xfer, transfer.address());
            } else {
                srxMsg(xfer);
            }
            return 0;
        });
    }

    private int withEntry(Transfer transfer, long flags, ToIntFunction<Xfer> post) {
        return srx2Progress().lock.around(() -> {
            Xfer xfer = srx2Progress().allocXfer();
            if (xfer == null) {
                return TcpEp.EAGAIN;
            }
            xfer.describe(transfer, flags);
            xfer.set(Xfer.CQ, get(CQ));
            xfer.set(Xfer.CNTR, get(CNTR));
            return post.applyAsInt(xfer);
        });
    }

    @Upstream("xnet_srx_msg")
    private void srxMsg(Xfer xfer) {
        rxQueue.insertTail(xfer.address());
        long stalled = srx2Progress().at(XnetProgress.UNEXP_MSG_LIST);
        if ((xfer.is(Xfer.MULTI_RECV) && version.has(TcpFix.TCP_MULTI_RECEIVE_RESUMES_ALL))
                || version.has(TcpFix.RECEIVE_RESUMES_ALL)) {
            progressUnexp(stalled);
        } else if (!dlist.isEmpty(stalled)) {
            resume(dlist.first(stalled, XnetEp.UNEXP_ENTRY));
        }
    }

    @Upstream("xnet_srx_tag")
    private void srxTag(Xfer xfer, long source) {
        boolean directed = connections != null && source != Transfer.ANY_ADDRESS;
        Xfer saved = directed ? savedFrom(source).matchSaved(xfer, true) : searchSaved(xfer, true);
        if (saved != null) {
            SavedMessages.recvSaved(heap, saved, xfer, srx2Progress());
            return;
        }
        tagQueue.insertTail(xfer.address());
        if (connections == null || !directed) {
            progressUnexp(srx2Progress().at(XnetProgress.UNEXP_TAG_LIST));
            return;
        }
        XnetEp ep = connections.getRxEp(source);
        if (ep != null && ep.receives.hasUnexpected()) {
            ep.receiver.progressRx();
        }
    }

    /** The list is the domain's, so it also holds what was sent to the domain's other endpoints. */
    @Upstream("xnet_search_saved")
    @Nullable
    Xfer searchSaved(Xfer xfer, boolean remove) {
        LongPredicate hasMatch =
                each -> heap.attached(each, SavedMessages.class).matchSaved(xfer, false) != null;
        long found = version.has(TcpFix.RECEIVE_SEARCHES_OWN_MESSAGES)
                ? savedMsgs.findFirstMatch(hasMatch)
                : dlist.findFirstMatch(srx2Progress().at(XnetProgress.SAVED_TAG_LIST), SavedMessages.ENTRY, hasMatch);
        return found == 0 ? null : heap.attached(found, SavedMessages.class).matchSaved(xfer, remove);
    }

    @Upstream(value = "xnet_progress_unexp", file = "prov/tcp/src/xnet_progress.c")
    private void progressUnexp(long stalled) {
        dlist.forEachSafe(stalled, XnetEp.UNEXP_ENTRY, ep -> {
            resume(ep);
            return true;
        });
    }

    private void resume(long ep) {
        heap.attached(ep, XnetEp.class).receiver.progressRx();
    }

    @Override
    public void postReserve(Supplier<Optional<Transfer>> receives) {
        reserve = receives;
    }

    @Nullable
    Xfer takeUntagged() {
        return rxQueue.isEmpty()
                ? Xfer.fromReserve(reserve, srx2Progress()::allocXfer)
                : new Xfer(heap, rxQueue.removeHead());
    }

    /** Puts what is left of a multi-receive buffer first in line. */
    void putBack(Xfer rest) {
        rxQueue.insertHead(rest.address());
    }

    @Upstream("xnet_match_tag_addr")
    @Nullable
    Xfer matchTagAddr(long tag, long source) {
        return Xfer.orNull(heap, tagQueue.removeFirstMatch(each -> {
            long wanted = heap.read(each, Xfer.SRC_ADDR);
            return heap.read(each, Xfer.TAG) == tag && (wanted == Transfer.ANY_ADDRESS || wanted == source);
        }));
    }

    SavedMessages savedFrom(long source) {
        long known = savedMsgs.findFirstMatch(each -> heap.read(each, SavedMessages.FI_ADDR) == source);
        if (known != 0) {
            return heap.attached(known, SavedMessages.class);
        }
        SavedMessages saved = new SavedMessages(domainPointer.get().sim(), name, source);
        savedMsgs.insertTail(saved.address());
        return saved;
    }

    @Upstream("xnet_srx_cancel")
    int cancel(long context) {
        return srx2Progress().lock.around(() -> {
            LongPredicate match = each -> heap.read(each, Xfer.CONTEXT) == context;
            boolean searchesSources = version.has(TcpFix.TCP_CANCEL_FINDS_DIRECTED);
            long found = tagQueue.removeFirstMatch(
                    match.and(each -> searchesSources || heap.read(each, Xfer.SRC_ADDR) == Transfer.ANY_ADDRESS));
            Xfer xfer = Xfer.orNull(heap, found != 0 ? found : rxQueue.removeFirstMatch(match));
            if (xfer != null) {
                cancel(xfer);
            }
            return 0;
        });
    }

    private void cancel(Xfer xfer) {
        if (version.has(TcpFix.COUNT_CANCELLATIONS)) {
            xfer.count(false);
        }
        if (xfer.get(Xfer.CQ) != 0) {
            srx2Progress().reportError(xfer, Errno.ECANCELED);
        }
        srx2Progress().freeXfer(xfer);
    }

    @Override
    @Upstream("xnet_srx_close")
    public int close() {
        // A context that has not moved to a sub-domain was never enabled, so its queues are empty.
        if (!(version.has(TcpFix.SUBDOMAINS_CLOSE_WITHOUT_ENGINE) && domainPointer.get() instanceof XnetMplexDomain)) {
            OfiLock lock = version.has(TcpFix.TCP_SRX_CLOSE_LOCKED) ? srx2Progress().lock : OfiLock.NONE;
            lock.lock();
            cleanup(rxQueue);
            cleanup(tagQueue);
            while (!savedMsgs.isEmpty()) {
                cleanupSaved(savedMsgs.removeHead());
            }
            lock.unlock();
        }
        if (get(CNTR) != 0) {
            heap.attached(get(CNTR), UtilCntr.class).release();
        }
        if (get(CQ) != 0) {
            heap.attached(get(CQ), UtilCq.class).release();
        }
        domainPointer.get().release();
        heap.free(address());
        return 0;
    }

    @Upstream("xnet_srx_cleanup_saved")
    private void cleanupSaved(long saved) {
        heap.attached(saved, SavedMessages.class).discard(srx2Progress());
        heap.free(saved);
    }

    @Upstream("xnet_srx_cleanup")
    private void cleanup(Slist queue) {
        while (!queue.isEmpty()) {
            Xfer xfer = new Xfer(heap, queue.removeHead());
            if (version.has(TcpFix.CLOSE_REPORTS_NOTHING)) {
                srx2Progress().discard(xfer);
                srx2Progress().freeXfer(xfer);
            } else {
                cancel(xfer);
            }
        }
    }
}
