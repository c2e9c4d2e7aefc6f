package epsim.models.internal.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.ofi.BufPool;
import epsim.models.internal.util.UtilCq;
import java.util.OptionalLong;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** An endpoint's {@code rx_pool} and {@code tx_pool}. A buffer is the context of an operation on tcp. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmBuffers {
    private static final long TRANSMITTING = 1;
    private static final long RECEIVING = 2;

    /** {@code rxm_buffer_size}. */
    private static final int EAGER_BYTES = 16384;

    private static final Struct BUFFER = Struct.named("rxm_buf");
    private static final Field STATE = BUFFER.field("state");
    private static final Field APP_CONTEXT = BUFFER.field("app_context");
    private static final Field REPOST = BUFFER.field("repost");
    static final Field UNEXPECTED_ENTRY = BUFFER.field("unexp_entry");
    private static final Field PACKET = BUFFER.field("pkt", (int) RxmPacket.SIZE);

    private static final BufPool.Attributes POOL = new BufPool.Attributes(BUFFER.size() + EAGER_BYTES, 16, 0, 1024);

    private final Heap heap;
    private final RxmEp ep;
    private final BufPool receivePool;
    private final BufPool transmitPool;

    private RxmBuffers(RxmEp ep, BufPool receivePool, BufPool transmitPool) {
        this.heap = ep.domain.sim().heap();
        this.ep = ep;
        this.receivePool = receivePool;
        this.transmitPool = transmitPool;
        heap.attach(address(), this);
    }

    /** Null if memory is short. */
    @Upstream(value = "rxm_ep_create_pools", file = "prov/rxm/src/rxm_ep.c")
    static @Nullable RxmBuffers create(RxmEp ep) {
        BufPool receivePool = BufPool.create(ep.domain.sim(), ep.name() + ".rx_pool", POOL);
        if (receivePool == null) {
            return null;
        }
        BufPool transmitPool = BufPool.create(ep.domain.sim(), ep.name() + ".tx_pool", POOL);
        if (transmitPool == null) {
            receivePool.destroy();
            return null;
        }
        return new RxmBuffers(ep, receivePool, transmitPool);
    }

    long address() {
        return receivePool.address();
    }

    void destroy() {
        receivePool.destroy();
        transmitPool.destroy();
    }

    static RxmPacket messageIn(Heap heap, long buffer) {
        return RxmPacket.readFrom(heap, PACKET.in(buffer));
    }

    /** Posts an application's send or read to tcp, straight from the application's memory. */
    int transmit(Transfer transfer, ToIntFunction<Transfer> post) {
        long buffer = transmitPool.alloc();
        if (buffer == 0) {
            return Errno.EAGAIN.result();
        }
        heap.write(buffer, STATE, TRANSMITTING);
        heap.write(buffer, APP_CONTEXT, transfer.context());
        int result = post.applyAsInt(
                new Transfer(transfer.buffer(), transfer.length(), Transfer.ANY_ADDRESS, OptionalLong.empty(), buffer));
        if (result != 0) {
            transmitPool.free(buffer);
        }
        return result;
    }

    /** Posts one more receive buffer. Returns 0 or a negative error. */
    int postNew() {
        long buffer = receivePool.alloc();
        if (buffer == 0) {
            return Errno.ENOMEM.result();
        }
        heap.write(buffer, REPOST, 1);
        int result = post(buffer);
        if (result != 0) {
            receivePool.free(buffer);
        }
        return result;
    }

    @Upstream("rxm_post_recv")
    private int post(long buffer) {
        heap.write(buffer, STATE, RECEIVING);
        long room = RxmPacket.SIZE + EAGER_BYTES;
        return ep.coreReceives()
                .receive(new Transfer(PACKET.in(buffer), room, Transfer.ANY_ADDRESS, OptionalLong.empty(), buffer));
    }

    /** Posts another buffer in the place of one that holds an unexpected message. */
    @Upstream("rxm_replace_rx_buf")
    void replace(long buffer) {
        if (postNew() == 0) {
            heap.write(buffer, REPOST, 0);
        }
    }

    @Upstream(value = "rxm_free_rx_buf", file = "prov/rxm/src/rxm.h")
    void release(long buffer) {
        if (heap.read(buffer, REPOST) != 0) {
            post(buffer);
        } else {
            receivePool.free(buffer);
        }
    }

    @Upstream("rxm_handle_comp")
    void handleCompletion(Completion completion) {
        long buffer = completion.context();
        if (heap.read(buffer, STATE) == RECEIVING) {
            ep.receives().onMessage(buffer);
            return;
        }
        UtilCq cq = ep.boundCq(true, UtilCq.class);
        cq.write(heap.read(buffer, APP_CONTEXT), 0, false);
        cq.signalWait();
        transmitPool.free(buffer);
    }

    /** A receive buffer that failed is not posted again. */
    @Upstream("rxm_handle_comp_error")
    void handleError(Completion completion) {
        long buffer = completion.context();
        if (heap.read(buffer, STATE) == RECEIVING) {
            receivePool.free(buffer);
            return;
        }
        long context = heap.read(buffer, APP_CONTEXT);
        transmitPool.free(buffer);
        ep.boundCq(true, UtilCq.class).writeError(context, 0, completion.error().orElseThrow(), false);
    }
}
