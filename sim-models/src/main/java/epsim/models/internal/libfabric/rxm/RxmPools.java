package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.BufPool;
import org.jspecify.annotations.Nullable;

/** An endpoint's {@code rx_pool} and {@code tx_pool}, and the posting of receive buffers to tcp. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmPools {
    private static final BufPool.Attributes POOL = new BufPool.Attributes(RxmBuffer.SIZE, 16, 0, 1024);

    private final Heap heap;
    private final RxmEp ep;
    private final BufPool rxPool;
    private final BufPool txPool;

    private RxmPools(RxmEp ep, BufPool receivePool, BufPool transmitPool) {
        this.heap = ep.domain.sim().heap();
        this.ep = ep;
        this.rxPool = receivePool;
        this.txPool = transmitPool;
        heap.attach(address(), this);
    }

    /** Null if memory is short. */
    @Upstream(value = "rxm_ep_create_pools", file = "prov/rxm/src/rxm_ep.c")
    static @Nullable RxmPools createPools(RxmEp ep) {
        BufPool receivePool = BufPool.create(ep.domain.sim(), ep.name() + ".rx_pool", POOL);
        if (receivePool == null) {
            return null;
        }
        BufPool transmitPool = BufPool.create(ep.domain.sim(), ep.name() + ".tx_pool", POOL);
        if (transmitPool == null) {
            receivePool.destroy();
            return null;
        }
        return new RxmPools(ep, receivePool, transmitPool);
    }

    long address() {
        return rxPool.address();
    }

    void destroy() {
        rxPool.destroy();
        txPool.destroy();
    }

    /** Null if memory is short. */
    @Nullable
    RxmBuffer allocateTransmit() {
        long slot = txPool.alloc();
        return slot == 0 ? null : new RxmBuffer(heap, slot);
    }

    void freeTransmit(RxmBuffer buffer) {
        txPool.free(buffer.address());
    }

    int indexOf(RxmBuffer transmitBuffer) {
        return txPool.indexOf(transmitBuffer.address());
    }

    RxmBuffer transmitBufferAt(long index) {
        return new RxmBuffer(heap, txPool.getIbuf((int) index));
    }

    /** Posts one more receive buffer. Returns 0 or a negative error. */
    int postNew() {
        long slot = rxPool.alloc();
        if (slot == 0) {
            return Errno.ENOMEM.result();
        }
        RxmBuffer buffer = new RxmBuffer(heap, slot);
        buffer.set(RxmBuffer.EP, ep.address());
        buffer.set(RxmBuffer.REPOST, 1);
        int result = postRecv(buffer);
        if (result != 0) {
            freeReceive(buffer);
        }
        return result;
    }

    @Upstream("rxm_post_recv")
    private int postRecv(RxmBuffer buffer) {
        buffer.set(RxmBuffer.STATE, RxmBuffer.RX);
        return ep.core
                .msgSrx()
                .receive(buffer.operationOn(buffer.packetAddress(), RxmPacket.SIZE + RxmBuffer.EAGER_BYTES));
    }

    /** Posts another buffer in the place of one that will be busy for long. */
    @Upstream("rxm_replace_rx_buf")
    void replaceRxBuf(RxmBuffer buffer) {
        if (postNew() == 0) {
            buffer.set(RxmBuffer.REPOST, 0);
        }
    }

    /** Posts a receive buffer again, unless it has been replaced. */
    @Upstream(value = "rxm_free_rx_buf", file = "prov/rxm/src/rxm.h")
    void freeRxBuf(RxmBuffer buffer) {
        if (buffer.get(RxmBuffer.REPOST) != 0) {
            postRecv(buffer);
        } else {
            freeReceive(buffer);
        }
    }

    void freeReceive(RxmBuffer buffer) {
        rxPool.free(buffer.address());
    }
}
