package epsim.models.internal.ucx.ucp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.Status;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The stub that stands in for a discarded lane: every operation on it fails. */
@Upstream(file = "src/ucp/core/ucp_ep.c")
final class FailedLane extends Pointer implements Lane {
    private static final Struct ARGUMENT = Struct.named("ucp_ep_discard_lanes_arg_t");
    private static final Field STATUS = ARGUMENT.field("status");
    private static final Field DISCARDS = ARGUMENT.field("discard_counter");
    private static final Field USERS = ARGUMENT.field("destroy_counter");

    private final boolean allocated;

    private FailedLane(Heap heap, long address, boolean allocated) {
        super(heap, address);
        this.allocated = allocated;
    }

    /** The address of {@code ucp_failed_tl_ep}, a global that is never freed. */
    static long shared(Worker worker) {
        Heap heap = worker.sim.heap();
        Status status = worker.version.immediate() ? Status.CANCELED : Status.ENDPOINT_TIMEOUT;
        return make(heap, heap.global(ARGUMENT.size(), "ucp_failed_tl_ep"), false, status)
                .address();
    }

    /** A stub for one endpoint. It is freed once each lane has been discarded and each use of it destroyed. */
    static @Nullable FailedLane allocate(Heap heap, int lanes, Status status) {
        long address = Memtrack.malloc(heap, ARGUMENT.size(), "discard_lanes_arg");
        if (address == 0) {
            return null;
        }
        FailedLane stub = make(heap, address, true, status);
        stub.set(DISCARDS, 1);
        stub.set(USERS, lanes);
        return stub;
    }

    private static FailedLane make(Heap heap, long address, boolean allocated, Status status) {
        FailedLane stub = new FailedLane(heap, address, allocated);
        stub.set(STATUS, status.code());
        heap.attach(address, stub);
        return stub;
    }

    void discardStarted() {
        add(DISCARDS, 1);
    }

    @Upstream("ucp_ep_discard_lanes_callback")
    void discardEnded() {
        drop(DISCARDS);
    }

    @Override
    @Upstream("ucp_ep_failed_destroy")
    public void destroy() {
        drop(USERS);
    }

    private void drop(Field counter) {
        if (allocated && add(counter, -1) == 0 && get(DISCARDS) == 0 && get(USERS) == 0) {
            Memtrack.free(heap, address());
        }
    }

    @Override
    public Status amBcopy() {
        return fail();
    }

    @Override
    public Status putZcopy(long completion) {
        return fail();
    }

    @Override
    public Status flush(boolean cancel, long completion) {
        return fail();
    }

    @Override
    public boolean pendingAdd(long request) {
        return false;
    }

    /** Nothing is ever pending here. */
    @Override
    public void pendingPurge(LongConsumer callback) {}

    @Upstream("ucp_ep_failed_op")
    private Status fail() {
        return Status.of(get(STATUS));
    }
}
