package epsim.models.internal.ucx.ucp;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.LinkedQueue;
import epsim.models.internal.ucx.ucp.transport.Status;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code ucp_request_t}. Calls return its address, or a {@link Status#asPointer status} if they are done at once. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
final class Request extends Pointer {
    /** Stands for the request's function pointers: how it is sent, and what its completion does. */
    enum Kind {
        TAG_SEND,
        TAG_RECV,
        PUT,
        FLUSH,
        CLOSE,
        FLUSH_FOR_WORKER,
        WORKER_FLUSH,
        DISCARD
    }

    private static final ImmutableList<Kind> KINDS = ImmutableList.copyOf(Kind.values());

    private static final Struct REQUEST = Struct.named("ucp_request_t");
    static final Field FLAGS = REQUEST.fieldAt("flags", LinkedQueue.LINK.size(), 8);
    private static final Field KIND = REQUEST.field("send.uct.func");
    private static final Field STATUS = REQUEST.field("status");
    private static final Field EP = REQUEST.field("send.ep");
    private static final Field COMPLETION_STATUS = REQUEST.field("send.state.uct_comp.status");
    static final Field COUNT = REQUEST.field("send.state.uct_comp.count");
    static final Field LANE = REQUEST.field("send.lane");
    static final Field PARENT = REQUEST.field("super_req");
    static final Field UNSTARTED_LANES = REQUEST.field("send.flush.lanes");
    static final Field NEXT_EP = REQUEST.field("flush_worker.next_ep");
    static final Field DISCARDED_LANE = REQUEST.field("send.discard_uct_ep.uct_ep");
    static final Field USER_DATA = REQUEST.field("user_data");
    static final long SIZE = REQUEST.size();

    static final int COMPLETED = 1;
    static final int RELEASED = 2;
    /** {@code UCT_FLUSH_FLAG_CANCEL}. */
    static final int CANCEL = 4;

    static final int SOFTWARE_DONE = 8;
    static final int NO_LANE = -1;

    final Worker worker;

    Request(Worker worker, long address) {
        super(worker.sim.heap(), address);
        this.worker = worker;
    }

    /** Returns null if memory runs out. {@code ep} is NULL for a request of the worker itself. */
    static @Nullable Request take(Worker worker, Kind kind, long ep, int flags) {
        long address = worker.requests.take();
        if (address == 0) {
            return null;
        }
        Request request = new Request(worker, address);
        request.heap.rename(address, () -> kind.name().toLowerCase(Locale.ROOT).replace('_', '-') + " request");
        request.set(FLAGS, flags);
        request.set(KIND, KINDS.indexOf(kind));
        request.set(EP, ep);
        request.set(COUNT, 0);
        request.set(LANE, NO_LANE);
        request.set(COMPLETION_STATUS, Status.OK.code());
        request.setStatus(Status.OK);
        return request;
    }

    Kind kind() {
        return KINDS.get((int) get(KIND));
    }

    Ep ep() {
        return new Ep(heap, get(EP));
    }

    Status status() {
        return Status.of(get(STATUS));
    }

    void setStatus(Status status) {
        set(STATUS, status.code());
    }

    /** Merges the status of one part of the operation into that of the whole, which it returns. The first error wins. */
    @CanIgnoreReturnValue
    Status updateCompletionStatus(Status status) {
        if (get(COMPLETION_STATUS) == Status.OK.code()) {
            set(COMPLETION_STATUS, status.code());
        }
        return Status.of(get(COMPLETION_STATUS));
    }

    @Upstream("ucp_request_complete_send")
    void complete(Status status) {
        setStatus(status);
        setBits(FLAGS, COMPLETED);
        if (hasAny(FLAGS, RELEASED)) {
            put();
        }
    }

    @Upstream("ucp_request_put")
    void put() {
        worker.requests.release(address());
    }

    /** Ends a request that was done before its call returned, and gives the status pointer in its place. */
    long putAndReturnStatus() {
        Status status = status();
        put();
        return status.asPointer();
    }

    @Upstream(value = "ucp_request_check_status", file = "src/ucp/core/ucp_request.c")
    Status checkStatus() {
        return hasAny(FLAGS, COMPLETED) ? status() : Status.INPROGRESS;
    }

    @Upstream(value = "ucp_request_free", file = "src/ucp/core/ucp_request.c")
    void free() {
        worker.enter();
        if (hasAny(FLAGS, COMPLETED)) {
            put();
        } else {
            setBits(FLAGS, RELEASED);
        }
        worker.leave();
    }
}
