package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import epsim.models.internal.libfabric.util.UtilCq;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_cq}. It always has a wait object, whose poll set holds the sockets of its connected endpoints. */
@Upstream(file = "prov/tcp/src/tcpx_cq.c")
final class TcpxCq extends UtilCq implements MsgCq {
    private static final Struct CQ = UtilCq.extend("tcpx_cq");

    final TcpxPool pool;
    final PollSet sockets;
    private final TcpVersion version;

    private TcpxCq(TcpxDomain domain, long address, String name, BufPool slots, int size) {
        super(domain, address, name, new Attributes(true), size);
        version = domain.tcpVersion;
        pool = new TcpxPool(heap, slots, cqLock(), () -> version.has(TcpFix.TCP_FULL_CQ_ALLOCATES) || freeCount() > 0);
        sockets = new PollSet(sim);
    }

    @Upstream("tcpx_cq_open")
    static @Nullable TcpxCq open(TcpxDomain domain, String name, int size) {
        return Allocation.create(domain.sim().heap(), CQ, name, "tcpx_cq_open", address -> {
            BufPool slots = BufPool.create(domain.sim(), name + ".xfer_pool", Xfer.poolAttributes(0));
            if (slots == null) {
                return null;
            }
            TcpxCq cq = new TcpxCq(domain, address, name, slots, size);
            if (cq.init() == 0) {
                return cq;
            }
            slots.destroy();
            return null;
        });
    }

    @Override
    protected void progress() {
        if (version.has(TcpFix.TCP_EPOLL_PROGRESS)) {
            cqProgress();
        } else {
            ofiCqProgress();
        }
    }

    @Upstream("tcpx_cq_progress")
    private void cqProgress() {
        progressLock().lock();
        tcpxProgress(heap, endpoints(), sockets);
        progressLock().unlock();
    }

    @Upstream("tcpx_progress")
    static void tcpxProgress(Heap heap, FidList endpoints, PollSet sockets) {
        endpoints.forEach(TcpxEp.class, ep -> {
            ep.epLock.lock();
            if (!ep.version.has(TcpFix.TCP_SENDS_ON_POLL_EVENTS)) {
                ep.progress.tx();
            }
            // No socket event announces a message whose header has been read already.
            if (ep.version.has(TcpFix.TCP_UNMATCHED_HEADER_RETRIED) && ep.receives.hasUnexpected()) {
                ep.progress.rx();
            }
            ep.progress.updateEpoll();
            ep.epLock.unlock();
        });
        for (PollSet.Event event : sockets.poll()) {
            TcpxEp ep = heap.attached(event.pointer(), TcpxEp.class);
            ep.epLock.lock();
            if (event.input()) {
                ep.progress.rx();
            }
            if (event.output()) {
                ep.progress.tx();
            }
            ep.epLock.unlock();
        }
    }

    @Override
    protected boolean descriptorsReady() {
        return sockets.isReady();
    }

    @Override
    @Upstream("tcpx_cq_close")
    public int close() {
        if (version.has(TcpFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        pool.destroy();
        return Allocation.freeUnlessBusy(heap, address(), ofiCqCleanup());
    }
}
