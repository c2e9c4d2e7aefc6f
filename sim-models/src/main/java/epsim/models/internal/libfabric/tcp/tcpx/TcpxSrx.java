package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_rx_ctx}, as far as rxm uses it: untagged buffers, and no CQ to report cancellations to. */
@Upstream(file = "prov/tcp/src/tcpx_shared_ctx.c")
final class TcpxSrx extends Pointer implements MsgSrx {
    private static final Struct SRX = Struct.named("tcpx_rx_ctx");
    private static final Field LOCK = SRX.field("lock");
    private static final Field RX_QUEUE = SRX.field("rx_queue", Slist.SIZE);

    private final OfiLock lock;
    private final TcpxPool pool;
    private final Slist rxQueue;
    private Supplier<Optional<Transfer>> reserve = Optional::empty;

    private TcpxSrx(TcpxDomain domain, long address, String name, BufPool slots) {
        super(domain.sim().heap(), address);
        lock = domain.version().plainLock(domain.sim(), name + ".lock", at(LOCK));
        pool = new TcpxPool(heap, slots, lock, () -> true);
        rxQueue = new Slist(domain.sim(), at(RX_QUEUE), Xfer.ENTRY);
        heap.attach(address, this);
    }

    @Upstream("tcpx_srx_context")
    static @Nullable TcpxSrx open(TcpxDomain domain, String name) {
        return Allocation.create(domain.sim().heap(), SRX, name, "tcpx_srx_context", address -> {
            BufPool slots = BufPool.create(domain.sim(), name + ".xfer_pool", Xfer.poolAttributes(0));
            return slots == null ? null : new TcpxSrx(domain, address, name, slots);
        });
    }

    @Override
    @Upstream("tcpx_srx_recv")
    public int receive(Transfer transfer) {
        Xfer xfer = pool.allocXfer();
        if (xfer == null) {
            return TcpEp.EAGAIN;
        }
        xfer.describe(transfer, Xfer.RECV);
        lock.lock();
        rxQueue.insertTail(xfer.address());
        lock.unlock();
        return 0;
    }

    @Override
    public void postReserve(Supplier<Optional<Transfer>> receives) {
        reserve = receives;
    }

    @Nullable
    Xfer take() {
        lock.lock();
        Xfer xfer = rxQueue.isEmpty() ? null : new Xfer(heap, rxQueue.removeHead());
        lock.unlock();
        return xfer != null ? xfer : Xfer.fromReserve(reserve, pool::allocXfer);
    }

    @Override
    @Upstream("tcpx_srx_close")
    public int close() {
        pool.destroy();
        lock.destroy();
        heap.free(address());
        return 0;
    }
}
