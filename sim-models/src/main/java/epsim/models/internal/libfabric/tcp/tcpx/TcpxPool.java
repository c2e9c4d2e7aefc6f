package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A pool of transfer entries under its owner's lock. Each CQ has one, and so has a shared receive context. */
@Upstream(file = "prov/tcp/src/tcpx.h")
final class TcpxPool {
    private final Heap heap;
    private final BufPool slots;
    private final OfiLock lock;
    private final BooleanSupplier hasRoom;

    /** It refuses an entry unless {@code hasRoom}, which it asks under the lock. */
    TcpxPool(Heap heap, BufPool slots, OfiLock lock, BooleanSupplier hasRoom) {
        this.hasRoom = hasRoom;
        this.heap = heap;
        this.slots = slots;
        this.lock = lock;
        heap.attach(slots.address(), this);
    }

    @Upstream("tcpx_alloc_xfer")
    @Nullable
    Xfer allocXfer() {
        lock.lock();
        Xfer xfer = hasRoom.getAsBoolean() ? Xfer.fresh(heap, slots.alloc()) : null;
        lock.unlock();
        if (xfer != null) {
            xfer.set(Xfer.OWNER, slots.address());
        }
        return xfer;
    }

    @Upstream("tcpx_free_xfer")
    static void freeXfer(Heap heap, Xfer xfer) {
        TcpxPool pool = heap.attached(xfer.get(Xfer.OWNER), TcpxPool.class);
        xfer.set(Xfer.CTRL_FLAGS, 0);
        xfer.set(Xfer.CONTEXT, 0);
        pool.lock.lock();
        pool.slots.free(xfer.address());
        pool.lock.unlock();
    }

    void destroy() {
        slots.destroy();
    }
}
