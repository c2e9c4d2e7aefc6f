package epsim.models.internal.libfabric.rxm;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of {@code rxm_ep} that points to its pools, and the posting of receive buffers to tcp. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmPools extends Pointer {
    private static final Struct POOLS = Struct.named("rxm_ep");
    private static final Field RX_POOL = POOLS.field("rx_pool");
    private static final Field TX_POOL = POOLS.field("tx_pool");
    private static final Field COLL_POOL = POOLS.field("coll_pool");
    private static final Field PROTO_INFO_POOL = POOLS.field("proto_info_pool");
    static final int SIZE = (int) POOLS.size();

    private static final BufPool.Attributes BUFFERS = new BufPool.Attributes(RxmBuffer.SIZE, 16, 0, 1024);
    private static final BufPool.Attributes SMALL_ITEMS = new BufPool.Attributes(RxmSar.PROTO_INFO_SIZE, 16, 0, 1024);

    /** Posting thousands of buffers would take most of a run, so the others are made only when tcp needs them. */
    private static final int POSTED_AT_ONCE = 2;

    private final RxmEp ep;
    private final Cell reserved;
    /** The buffers that have come out of the reserve. They are blocks of their own, as tcp may not touch the pool. */
    private final Channel<Long> fromReserve;

    RxmPools(Sim sim, long address, RxmEp ep) {
        super(sim.heap(), address);
        this.ep = ep;
        reserved = sim.cell(0);
        fromReserve = sim.channel();
    }

    /** Says whether there was memory for all. */
    @Upstream(value = "rxm_ep_create_pools", file = "prov/rxm/src/rxm_ep.c")
    boolean createPools() {
        if (!create(RX_POOL, BUFFERS)) {
            return false;
        }
        if (create(TX_POOL, BUFFERS)) {
            if ((!ep.version.has(RxmFix.RXM_COLLECTIVE_POOL) || create(COLL_POOL, SMALL_ITEMS))
                    && (!ep.version.has(RxmFix.RXM_UTIL_SRX) || create(PROTO_INFO_POOL, SMALL_ITEMS))) {
                return true;
            }
            pool(TX_POOL).destroy();
            if (ep.version.has(RxmFix.POOLS_DESTROYED_ONCE)) {
                set(TX_POOL, 0);
            }
        }
        destroy(RX_POOL);
        return false;
    }

    private boolean create(Field field, BufPool.Attributes attributes) {
        BufPool pool = BufPool.create(ep.domain.sim(), ep.name() + "." + field.name(), attributes);
        if (pool != null) {
            heap.attach(pool.address(), pool);
            set(field, pool.address());
        }
        return pool != null;
    }

    /** Destroys those that there are. */
    void destroy() {
        destroy(RX_POOL);
        for (Long block = fromReserve.poll(); block != null; block = fromReserve.poll()) {
            heap.free(block);
        }
        destroy(TX_POOL);
        destroy(PROTO_INFO_POOL);
        if (ep.version.has(RxmFix.RXM_CLOSE_FREES_COLLECTIVE_POOL)) {
            destroy(COLL_POOL);
        }
    }

    private void destroy(Field field) {
        if (get(field) != 0) {
            poolToDestroy(field).destroy();
            set(field, 0);
        }
    }

    /** In C it is the callee that follows the pointer. */
    @Upstream(value = "ofi_bufpool_destroy", file = "prov/util/src/util_buf.c")
    private BufPool poolToDestroy(Field field) {
        return pool(field);
    }

    private BufPool pool(Field field) {
        return heap.attached(get(field), BufPool.class);
    }

    BufPool protoInfoPool() {
        return pool(PROTO_INFO_POOL);
    }

    /** Null if memory is short. */
    @Nullable
    RxmBuffer allocateTransmit() {
        long slot = pool(TX_POOL).alloc();
        return slot == 0 ? null : new RxmBuffer(heap, slot);
    }

    void freeTransmit(RxmBuffer buffer) {
        pool(TX_POOL).free(buffer.address());
    }

    int indexOf(RxmBuffer transmitBuffer) {
        return pool(TX_POOL).indexOf(transmitBuffer.address());
    }

    RxmBuffer transmitBufferAt(long index) {
        return new RxmBuffer(heap, pool(TX_POOL).getIbuf((int) index));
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
        long slot = pool(RX_POOL).alloc();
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
        buffer.set(RxmBuffer.CONN, 0);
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
            pool(RX_POOL).free(buffer.address());
        }
    }
}
