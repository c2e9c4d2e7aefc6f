package epsim.models.internal.ucx.ucp.core;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The stub that stands in for a discarded lane: every operation on it fails. It lies in the argument that counts an
 * endpoint's discards, and that purges the endpoint's requests after the last.
 */
@Upstream(file = "src/ucp/core/ucp_ep.c")
final class FailedLane extends Pointer implements Lane {
    private static final Struct ARGUMENT = Struct.named("ucp_ep_discard_lanes_arg_t");
    private static final Field STATUS = ARGUMENT.field("status");
    private static final Field UCP_EP = ARGUMENT.field("ucp_ep");
    private static final Field DISCARD_COUNTER = ARGUMENT.field("discard_counter");
    private static final Field DESTROY_COUNTER = ARGUMENT.field("destroy_counter");

    private final boolean allocated;

    private FailedLane(Heap heap, long address, boolean allocated) {
        super(heap, address);
        this.allocated = allocated;
    }

    /** The address of {@code ucp_failed_tl_ep}, a global that is never freed. */
    static long shared(UcpWorker worker) {
        Heap heap = worker.sim.heap();
        UcsStatus status =
                worker.version.has(UcpFix.FAILED_LANE_KEEPS_STATUS) ? UcsStatus.CANCELED : UcsStatus.ENDPOINT_TIMEOUT;
        return make(heap, heap.global(ARGUMENT.size(), "ucp_failed_tl_ep"), false, status)
                .address();
    }

    /** The argument for one endpoint. It is freed once each lane has been discarded and each use of the stub destroyed. */
    static @Nullable FailedLane allocate(UcpEp ep, UcsStatus status) {
        Heap heap = ep.worker().sim.heap();
        long address = Memtrack.malloc(heap, ARGUMENT.size(), "discard_lanes_arg");
        if (address == 0) {
            return null;
        }
        FailedLane stub = make(heap, address, true, status);
        stub.set(DISCARD_COUNTER, 1);
        stub.set(DESTROY_COUNTER, 0);
        stub.set(UCP_EP, ep.address());
        return stub;
    }

    private static FailedLane make(Heap heap, long address, boolean allocated, UcsStatus status) {
        FailedLane stub = new FailedLane(heap, address, allocated);
        stub.set(STATUS, status.code());
        heap.attach(address, stub);
        return stub;
    }

    /** Returns the stub's address, for that many lanes to point at. */
    long standInFor(int lanes) {
        set(DESTROY_COUNTER, lanes);
        return address();
    }

    void discardStarted() {
        add(DISCARD_COUNTER, 1);
    }

    @Upstream("ucp_ep_discard_lanes_callback")
    void discardLanesCallback() {
        if (get(DISCARD_COUNTER) == 1) {
            SoftwareRma.reqsPurge(new UcpEp(heap, get(UCP_EP)), UcsStatus.of(get(STATUS)));
        }
        drop(DISCARD_COUNTER);
    }

    @Override
    @Upstream("ucp_ep_failed_destroy")
    public void destroy() {
        drop(DESTROY_COUNTER);
    }

    private void drop(Field counter) {
        if (allocated && add(counter, -1) == 0 && get(DISCARD_COUNTER) == 0 && get(DESTROY_COUNTER) == 0) {
            Memtrack.free(heap, address());
        }
    }

    @Override
    public UcsStatus amBcopy() {
        return failedOp();
    }

    @Override
    public UcsStatus amBcopyRequest(long id) {
        return failedOp();
    }

    @Override
    public UcsStatus check() {
        return UcsStatus.OK;
    }

    @Override
    public UcsStatus putZcopy(long completion) {
        return failedOp();
    }

    @Override
    public UcsStatus flush(boolean cancel, long completion) {
        return failedOp();
    }

    @Override
    public boolean pendingAdd(long request) {
        return false;
    }

    /** Nothing is ever pending here. */
    @Override
    public void pendingPurge(LongConsumer callback) {}

    @Upstream("ucp_ep_failed_op")
    private UcsStatus failedOp() {
        return UcsStatus.of(get(STATUS));
    }
}
