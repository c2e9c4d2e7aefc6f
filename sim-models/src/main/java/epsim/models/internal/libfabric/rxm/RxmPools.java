package epsim.models.internal.libfabric.rxm;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An endpoint's {@code rx_pool} and {@code tx_pool}, and the posting of receive buffers to tcp. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmPools {
    private static final BufPool.Attributes POOL = new BufPool.Attributes(RxmBuffer.SIZE, 16, 0, 1024);

    /** Posting thousands of buffers would take most of a run, so the others are made only when tcp needs them. */
    private static final int POSTED_AT_ONCE = 2;

    private final Heap heap;
    private final RxmEp ep;
    private final BufPool rxPool;
    private final BufPool txPool;
    private final Cell reserved;
    /** The buffers that have come out of the reserve. They are blocks of their own, as tcp may not touch the pool. */
    private final Channel<Long> fromReserve;

    private RxmPools(RxmEp ep, BufPool receivePool, BufPool transmitPool) {
        this.heap = ep.domain.sim().heap();
        this.ep = ep;
        this.rxPool = receivePool;
        this.txPool = transmitPool;
        reserved = ep.domain.sim().cell(0);
        fromReserve = ep.domain.sim().channel();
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
        fromReserve.snapshot().forEach(heap::free);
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

    /** Posts the buffers that an endpoint starts with. Returns 0 or a negative error. */
    int prepostRecv(int count) {
        int result = 0;
        for (int posted = 0; posted < Math.min(count, POSTED_AT_ONCE) && result == 0; posted++) {
            result = postNew();
        }
        reserved.set(Math.max(0, count - POSTED_AT_ONCE));
        ep.core.msgSrx().postReserve(this::takeReserved);
        return result;
    }

    private Optional<Transfer> takeReserved() {
        if (reserved.get() == 0) {
            return Optional.empty();
        }
        reserved.add(-1);
        long block = heap.calloc(RxmBuffer.SIZE, ep.name() + ".rx_buf");
        fromReserve.add(block);
        return Optional.of(receiveInto(newReceiveBuffer(block)));
    }

    /** Posts one more receive buffer. Returns 0 or a negative error. */
    int postNew() {
        long slot = rxPool.alloc();
        if (slot == 0) {
            return Errno.ENOMEM.result();
        }
        RxmBuffer buffer = newReceiveBuffer(slot);
        int result = postRecv(buffer);
        if (result != 0) {
            freeReceive(buffer);
        }
        return result;
    }

    @Upstream("rxm_post_recv")
    private int postRecv(RxmBuffer buffer) {
        Transfer receive = receiveInto(buffer);
        return ep.core.msgSrx().receive(receive);
    }

    private RxmBuffer newReceiveBuffer(long address) {
        RxmBuffer buffer = new RxmBuffer(heap, address);
        buffer.set(RxmBuffer.EP, ep.address());
        buffer.set(RxmBuffer.REPOST, 1);
        return buffer;
    }

    private static Transfer receiveInto(RxmBuffer buffer) {
        buffer.set(RxmBuffer.STATE, RxmBuffer.RX);
        return buffer.operationOn(buffer.packetAddress(), RxmPacket.SIZE + RxmBuffer.EAGER_BYTES);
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
        if (!fromReserve.snapshot().contains(buffer.address())) {
            rxPool.free(buffer.address());
        }
    }
}
