package epsim.models.internal.ucx.ucp.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.UcpPeer;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import epsim.models.internal.ucx.ucp.transport.UctIface;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code ucp_ep_t} and its extension, which links it into the worker's list.
 *
 * <p>Freeing an endpoint overwrites its first word, the pointer to its worker, so here it is a heap block. Until the
 * extension became a block of its own it lay in another stride of the allocator, and kept its contents: a pool slot.
 */
@Upstream(file = "src/ucp/core/ucp_ep.c")
public final class UcpEp extends Pointer {
    public static final int MAX_LANES = 3;

    private static final Struct EP = Struct.named("ucp_ep_t");
    private static final Field WORKER = EP.field("worker");
    private static final Field REFCOUNT = EP.field("refcount");
    private static final Field EXT = EP.field("ext");
    static final Field FLAGS = EP.field("flags");
    static final Field NUM_LANES = EP.field("num_lanes");
    private static final Field UCT_EPS = EP.field("uct_eps");
    private static final long SIZE = EP.size() + (MAX_LANES - 1L) * Long.BYTES;

    private static final Struct EP_EXT = Struct.named("ucp_ep_ext_t");
    private static final Field EXT_EP = EP_EXT.field("ep");
    static final Field EP_LIST = EP_EXT.listNode("ep_list");
    static final Field PROTO_REQS = EP_EXT.listNode("proto_reqs");
    static final Field FLUSH_REQS = EP_EXT.listNode("flush_state.reqs");
    static final Field SEND_SN = EP_EXT.field("flush_state.send_sn");
    static final Field CMPL_SN = EP_EXT.field("flush_state.cmpl_sn");
    static final long EXT_SIZE = EP_EXT.size();

    static final int USED = 1;
    static final int CLOSED = 2;
    static final int FAILED = 4;
    static final int REMOTE_CONNECTED = 8;
    /** {@code UCP_ERR_HANDLING_MODE_PEER}, which upstream keeps in the endpoint's configuration. */
    static final int ERR_MODE_PEER = 16;
    /** It knows its peer's endpoint, and so may expect replies. */
    static final int REMOTE_ID = 32;

    /** The application's {@code ucp_err_handler_t}. */
    public interface ErrorHandler {
        void handle(UcsStatus status);
    }

    public UcpEp(Heap heap, long address) {
        super(heap, address);
    }

    static UcpEp fromExt(Heap heap, long extension) {
        return new UcpEp(heap, heap.read(extension, EXT_EP));
    }

    /**
     * Returns the endpoint's address, or a status pointer. Without a handler, the error mode is NONE.
     *
     * @param out is given the endpoint under the lock, as {@code *ep_p} is, and so before any call of the handler
     */
    @Upstream("ucp_ep_create")
    public static long create(
            UcpWorker worker, UcpPeer peer, @Nullable ErrorHandler handler, String name, Consumer<UcpEp> out) {
        worker.asyncBlock();
        UcpEp ep = createBase(worker, name);
        UcsStatus status = ep == null ? UcsStatus.NO_MEMORY : ep.wireupInitLanes(peer, name);
        long result = status.asPointer();
        if (ep != null && status != UcsStatus.OK) {
            ep.destroyInternal();
        } else if (ep != null) {
            if (handler != null) {
                ep.heap.attach(ep.address(), handler);
                ep.setBits(FLAGS, ERR_MODE_PEER);
            }
            ep.setBits(FLAGS, USED);
            // rc always needs a handshake, and tcp only to learn the remote id.
            if (worker.version.inPlace()) {
                ep.setBits(FLAGS, REMOTE_CONNECTED);
            } else if (worker.config.resolveRemoteEpId()) {
                ep.resolveRemoteId();
            }
            worker.keepalive.addEp(ep);
            out.accept(ep);
            result = ep.address();
        }
        worker.asyncUnblock();
        return result;
    }

    @Upstream("ucp_ep_create_base")
    private static @Nullable UcpEp createBase(UcpWorker worker, String name) {
        Heap heap = worker.sim.heap();
        long address = Memtrack.calloc(heap, SIZE, "ucp_ep");
        if (address == 0) {
            return null;
        }
        long extension = worker.version.has(UcpFix.EP_EXTENSION_ALLOCATED)
                ? Memtrack.malloc(heap, EXT_SIZE, "ucp_ep_ext")
                : worker.epAlloc.get();
        if (extension == 0) {
            Memtrack.free(heap, address);
            return null;
        }
        heap.rename(address, () -> name);
        heap.rename(extension, () -> name + ".ext");
        UcpEp ep = new UcpEp(heap, address);
        ep.set(WORKER, worker.address());
        ep.set(EXT, extension);
        ep.set(REFCOUNT, 1);
        heap.write(extension, EXT_EP, address);
        heap.lists().insertTail(extension, EP_LIST, worker.at(UcpWorker.ALL_EPS));
        return ep;
    }

    @Upstream(value = "ucp_wireup_init_lanes", file = "src/ucp/wireup/wireup.c")
    private UcsStatus wireupInitLanes(UcpPeer peer, String name) {
        List<UctIface> ifaces = worker().ifaces;
        set(NUM_LANES, ifaces.size());
        for (int index = 0; index < ifaces.size(); index++) {
            long lane = ifaces.get(index).epCreate(peer, name + ".lane[" + index + "]");
            if (lane < 0) {
                return UcsStatus.ofPointer(lane);
            }
            setLane(index, lane);
        }
        return UcsStatus.OK;
    }

    /** The wireup handshake is taken to be instant. */
    @Upstream(value = "ucp_ep_resolve_remote_id", file = "src/ucp/core/ucp_ep.inl")
    void resolveRemoteId() {
        if (!hasAny(FLAGS, REMOTE_ID | FAILED)) {
            heap.lists().initHead(ext(), PROTO_REQS);
            heap.lists().initHead(ext(), FLUSH_REQS);
            heap.write(ext(), SEND_SN, 0);
            heap.write(ext(), CMPL_SN, 0);
            setBits(FLAGS, REMOTE_ID | REMOTE_CONNECTED);
        }
    }

    long ext() {
        return get(EXT);
    }

    UcpWorker worker() {
        return heap.attached(get(WORKER), UcpWorker.class);
    }

    int numLanes() {
        return (int) get(NUM_LANES);
    }

    /** Follows the pointer without looking whether it is NULL. */
    Lane lane(int index) {
        return heap.attached(laneAddress(index), Lane.class);
    }

    long laneAddress(int index) {
        return heap.read(shiftedBy(index), UCT_EPS);
    }

    void setLane(int index, long address) {
        heap.write(shiftedBy(index), UCT_EPS, address);
    }

    /** A lane's index is an unchecked byte, in which no lane is 255. */
    private long shiftedBy(int index) {
        return address() + (index & 0xffL) * Long.BYTES;
    }

    /** Marks the endpoint as failed, puts {@code stub} in place of each lane, and returns the lanes that it had. */
    List<Lane> extractFailedLanes(long stub) {
        setBits(FLAGS, FAILED);
        List<Lane> lanes = lanes();
        for (int index = 0; index < numLanes(); index++) {
            setLane(index, stub);
        }
        return lanes;
    }

    private List<Lane> lanes() {
        List<Lane> lanes = new ArrayList<>();
        for (int index = 0; index < numLanes(); index++) {
            if (laneAddress(index) != 0) {
                lanes.add(lane(index));
            }
        }
        return lanes;
    }

    @Upstream("ucp_ep_purge_lanes")
    void purgeLanes(UcsStatus status) {
        for (Lane lane : lanes()) {
            lane.pendingPurge(Upcalls.failing(worker(), status));
        }
    }

    @Upstream("ucp_ep_invoke_err_cb")
    void invokeErrCb(UcsStatus status) {
        if (hasAny(FLAGS, ERR_MODE_PEER) && !hasAny(FLAGS, CLOSED)) {
            heap.attached(address(), ErrorHandler.class).handle(status);
        }
    }

    @Upstream("ucp_ep_destroy_internal")
    void destroyInternal() {
        cleanupLanes();
        delete();
    }

    @Upstream("ucp_ep_cleanup_lanes")
    void cleanupLanes() {
        UcpWorker worker = worker();
        boolean inPlace = worker.version.inPlace();
        for (Lane lane : inPlace ? lanes() : extractFailedLanes(FailedLane.shared(worker))) {
            // Nothing should be pending by now. A debug build aborts if it is; a release build drops it.
            lane.pendingPurge(request -> worker.sim.note(
                    () -> "the pending " + heap.describe(request) + " is dropped, and never completes"));
            lane.destroy();
        }
        for (int index = 0; inPlace && index < numLanes(); index++) {
            setLane(index, 0);
        }
    }

    @Upstream("ucp_ep_delete")
    private void delete() {
        if (!worker().version.has(UcpFix.EP_LISTED_UNTIL_DESTROYED)) {
            unlist();
        }
        refcountRemove();
    }

    private void unlist() {
        worker().keepalive.removeEp(this);
        heap.lists().remove(get(EXT), EP_LIST);
    }

    void refcountAdd() {
        add(REFCOUNT, 1);
    }

    /** Returns whether that destroyed the endpoint. */
    @CanIgnoreReturnValue
    boolean refcountRemove() {
        boolean last = add(REFCOUNT, -1) == 0;
        if (last) {
            destroyBase();
        }
        return last;
    }

    @Upstream("ucp_ep_destroy_base")
    private void destroyBase() {
        UcpWorker worker = worker();
        if (worker.version.has(UcpFix.DESTROY_ENDS_RESUMED_FLUSH)) {
            EpFlush.cancelResumed(this);
        }
        if (!worker.version.inPlace()) {
            LaneErrors.removeErrHandle(this);
            EpClose.removeLocalDisconnect(this);
        }
        if (worker.version.has(UcpFix.EP_LISTED_UNTIL_DESTROYED)) {
            unlist();
        }
        if (worker.version.has(UcpFix.EP_EXTENSION_ALLOCATED)) {
            Memtrack.free(heap, get(EXT));
        } else {
            worker.epAlloc.put(get(EXT));
        }
        heap.free(address());
    }
}
