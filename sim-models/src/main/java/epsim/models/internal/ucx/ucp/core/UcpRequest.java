package epsim.models.internal.ucx.ucp.core;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Atomic;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.LinkedQueue;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code ucp_request_t}. Calls return its address, or a {@link UcsStatus#asPointer status} if they are done at once. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
public final class UcpRequest extends Pointer {
    /** Stands for the request's function pointers: how it is sent, and what its completion does. */
    enum Kind {
        TAG_SEND,
        TAG_RECV,
        AM_SEND,
        PUT,
        SOFTWARE_PUT,
        GET,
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
    private static final Field COMP_STATUS = REQUEST.field("send.state.uct_comp.status");
    static final Field COMP_COUNT = REQUEST.field("send.state.uct_comp.count");
    static final Field LANE = REQUEST.field("send.lane");
    static final Field SUPER_REQ = REQUEST.field("super_req");
    static final Field FLUSH_LANES = REQUEST.field("send.flush.lanes");
    static final Field NEXT_EP = REQUEST.field("flush_worker.next_ep");
    static final Field DISCARD_UCT_EP = REQUEST.field("send.discard_uct_ep.uct_ep");
    static final Field USER_DATA = REQUEST.field("user_data");
    static final Field SEND_LIST = REQUEST.listNode("send.list");
    static final Field CMPL_SN = REQUEST.field("send.flush.cmpl_sn");
    static final Field ID = REQUEST.field("id");
    static final Field AM_HEADER = REQUEST.field("send.msg_proto.am.header.ptr");
    static final long SIZE = REQUEST.size();

    static final int RELEASED = 1;
    /** {@code UCT_FLUSH_FLAG_CANCEL}. */
    static final int CANCEL = 2;

    static final int SW_DONE = 4;
    static final int SW_STARTED = 8;
    /** {@code UCP_AM_SEND_FLAG_COPY_HEADER}. */
    static final int COPY_HEADER = 16;

    static final int USER_HEADER_COPIED = 32;
    static final int PROTO_INITIALIZED = 64;
    static final int HAS_ID = 128;
    static final int ID_MAPPED = 256;
    static final int NULL_LANE = -1;

    final UcpWorker worker;

    public UcpRequest(UcpWorker worker, long address) {
        super(worker.sim.heap(), address);
        this.worker = worker;
    }

    /** Returns null if memory runs out. {@code ep} is NULL for a request of the worker itself. */
    static @Nullable UcpRequest allocate(UcpWorker worker, Kind kind, long ep, int flags) {
        long address = worker.reqMp.get();
        if (address == 0) {
            return null;
        }
        UcpRequest request = new UcpRequest(worker, address);
        request.heap.rename(address, () -> kind.name().toLowerCase(Locale.ROOT).replace('_', '-') + " request");
        request.heap.attach(address, worker.sim.atomic("UCP_REQUEST_FLAG_COMPLETED", 0));
        request.set(FLAGS, flags);
        request.set(KIND, KINDS.indexOf(kind));
        request.set(EP, ep);
        request.set(COMP_COUNT, 0);
        request.set(LANE, NULL_LANE);
        request.set(COMP_STATUS, UcsStatus.OK.code());
        request.setStatus(UcsStatus.OK);
        return request;
    }

    /**
     * UCP lets any thread read this flag without the lock, and sets it after the status. So it is an atomic here, and
     * that race is no finding.
     */
    private Atomic completed() {
        return heap.attached(address(), Atomic.class);
    }

    boolean isCompleted() {
        return completed().get() != 0;
    }

    Kind kind() {
        return KINDS.get((int) get(KIND));
    }

    UcpEp ep() {
        return new UcpEp(heap, get(EP));
    }

    UcsStatus status() {
        return UcsStatus.of(get(STATUS));
    }

    void setStatus(UcsStatus status) {
        set(STATUS, status.code());
    }

    /** Merges the status of one part of the operation into that of the whole, which it returns. The first error wins. */
    @CanIgnoreReturnValue
    UcsStatus completionUpdateStatus(UcsStatus status) {
        if (get(COMP_STATUS) == UcsStatus.OK.code()) {
            set(COMP_STATUS, status.code());
        }
        return UcsStatus.of(get(COMP_STATUS));
    }

    @Upstream("ucp_request_complete_send")
    void completeSend(UcsStatus status) {
        setStatus(status);
        completed().set(1);
        if (hasAny(FLAGS, RELEASED)) {
            put();
        }
    }

    @Upstream("ucp_request_put")
    void put() {
        worker.reqMp.put(address());
    }

    /** Ends a request that was done before its call returned, and gives the status pointer in its place. */
    long putAndReturnStatus() {
        UcsStatus status = status();
        put();
        return status.asPointer();
    }

    @Upstream(value = "ucp_request_check_status", file = "src/ucp/core/ucp_request.c")
    public UcsStatus checkStatus() {
        return isCompleted() ? status() : UcsStatus.INPROGRESS;
    }

    @Upstream(value = "ucp_request_free", file = "src/ucp/core/ucp_request.c")
    public void free() {
        worker.csEnter();
        if (isCompleted()) {
            put();
        } else {
            setBits(FLAGS, RELEASED);
        }
        worker.csExit();
    }
}
