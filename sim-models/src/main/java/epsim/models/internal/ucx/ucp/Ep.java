package epsim.models.internal.ucx.ucp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Iface;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.RemoteProcess;
import epsim.models.internal.ucx.ucp.transport.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code ucp_ep_t} and its extension, which links it into the worker's list.
 *
 * <p>Freeing an endpoint overwrites its first word, the pointer to its worker, so here it is a heap block. Until the
 * extension became a block of its own it lay in another stride of the allocator, and kept its contents: a pool slot.
 */
@Upstream(file = "src/ucp/core/ucp_ep.c")
final class Ep extends Pointer {
    static final int MAX_LANES = 3;

    private static final Struct EP = Struct.named("ucp_ep_t");
    private static final Field WORKER = EP.field("worker");
    private static final Field REFERENCES = EP.field("refcount");
    private static final Field EXTENSION = EP.field("ext");
    static final Field FLAGS = EP.field("flags");
    static final Field LANE_COUNT = EP.field("num_lanes");
    private static final Field LANES = EP.field("uct_eps");
    private static final long SIZE = EP.size() + (MAX_LANES - 1L) * Long.BYTES;

    private static final Struct EXT = Struct.named("ucp_ep_ext_t");
    private static final Field OWNER = EXT.field("ep");
    static final Field LIST = EXT.listNode("ep_list");
    static final long EXTENSION_SIZE = EXT.size();

    static final int USED = 1;
    static final int CLOSED = 2;
    static final int FAILED = 4;
    static final int REMOTE_CONNECTED = 8;
    /** {@code UCP_ERR_HANDLING_MODE_PEER}, which upstream keeps in the endpoint's configuration. */
    static final int HANDLES_ERRORS = 16;

    /** The application's {@code ucp_err_handler_t}. */
    interface ErrorHandler {
        void handle(Status status);
    }

    Ep(Heap heap, long address) {
        super(heap, address);
    }

    static Ep ofExtension(Heap heap, long extension) {
        return new Ep(heap, heap.read(extension, OWNER));
    }

    /** Returns the endpoint's address, or a status pointer. Without a handler, the error mode is NONE. */
    @Upstream("ucp_ep_create")
    static long create(Worker worker, RemoteProcess peer, @Nullable ErrorHandler handler, String name) {
        worker.enter();
        Ep ep = createBase(worker, name);
        Status status = ep == null ? Status.NO_MEMORY : ep.initLanes(peer, name);
        long result = status.asPointer();
        if (ep != null && status != Status.OK) {
            ep.destroy();
        } else if (ep != null) {
            if (handler != null) {
                ep.heap.attach(ep.address(), handler);
                ep.setBits(FLAGS, HANDLES_ERRORS);
            }
            // The wireup handshake is taken to be instant. rc always needs one, and tcp only to learn the remote id.
            boolean wiredUp = worker.version.inPlace() || worker.settings.resolveRemoteId();
            ep.setBits(FLAGS, USED | (wiredUp ? REMOTE_CONNECTED : 0));
            result = ep.address();
        }
        worker.leave();
        return result;
    }

    @Upstream("ucp_ep_create_base")
    private static @Nullable Ep createBase(Worker worker, String name) {
        Heap heap = worker.sim.heap();
        long address = Memtrack.calloc(heap, SIZE, "ucp_ep");
        if (address == 0) {
            return null;
        }
        long extension = worker.version.immediate()
                ? Memtrack.malloc(heap, EXTENSION_SIZE, "ucp_ep_ext")
                : worker.extensions.take();
        if (extension == 0) {
            Memtrack.free(heap, address);
            return null;
        }
        heap.rename(address, () -> name);
        heap.rename(extension, () -> name + ".ext");
        Ep ep = new Ep(heap, address);
        ep.set(WORKER, worker.address());
        ep.set(EXTENSION, extension);
        ep.set(REFERENCES, 1);
        heap.write(extension, OWNER, address);
        heap.lists().insertTail(extension, LIST, worker.at(Worker.ALL_EPS));
        return ep;
    }

    @Upstream(value = "ucp_wireup_init_lanes", file = "src/ucp/wireup/wireup.c")
    private Status initLanes(RemoteProcess peer, String name) {
        List<Iface> ifaces = worker().ifaces;
        set(LANE_COUNT, ifaces.size());
        for (int index = 0; index < ifaces.size(); index++) {
            long lane = ifaces.get(index).connect(peer, name + ".lane[" + index + "]");
            if (lane < 0) {
                return Status.ofPointer(lane);
            }
            setLane(index, lane);
        }
        return Status.OK;
    }

    Worker worker() {
        return heap.attached(get(WORKER), Worker.class);
    }

    int laneCount() {
        return (int) get(LANE_COUNT);
    }

    /** Follows the pointer without looking whether it is NULL. */
    Lane lane(int index) {
        return heap.attached(laneAddress(index), Lane.class);
    }

    long laneAddress(int index) {
        return heap.read(shiftedBy(index), LANES);
    }

    void setLane(int index, long address) {
        heap.write(shiftedBy(index), LANES, address);
    }

    /** A lane's index is an unchecked byte, in which no lane is 255. */
    private long shiftedBy(int index) {
        return address() + (index & 0xffL) * Long.BYTES;
    }

    /** Marks the endpoint as failed, puts {@code stub} in place of each lane, and returns the lanes that it had. */
    List<Lane> extractLanes(long stub) {
        setBits(FLAGS, FAILED);
        List<Lane> lanes = lanes();
        for (int index = 0; index < laneCount(); index++) {
            setLane(index, stub);
        }
        return lanes;
    }

    private List<Lane> lanes() {
        List<Lane> lanes = new ArrayList<>();
        for (int index = 0; index < laneCount(); index++) {
            if (laneAddress(index) != 0) {
                lanes.add(lane(index));
            }
        }
        return lanes;
    }

    @Upstream("ucp_ep_purge_lanes")
    void purgeLanes(Status status) {
        for (Lane lane : lanes()) {
            lane.pendingPurge(Upcalls.failing(worker(), status));
        }
    }

    @Upstream("ucp_ep_invoke_err_cb")
    void invokeErrorHandler(Status status) {
        if (hasAny(FLAGS, HANDLES_ERRORS) && !hasAny(FLAGS, CLOSED)) {
            heap.attached(address(), ErrorHandler.class).handle(status);
        }
    }

    @Upstream("ucp_ep_destroy_internal")
    void destroy() {
        cleanupLanes();
        delete();
    }

    @Upstream("ucp_ep_cleanup_lanes")
    void cleanupLanes() {
        Worker worker = worker();
        boolean inPlace = worker.version.inPlace();
        for (Lane lane : inPlace ? lanes() : extractLanes(FailedLane.shared(worker))) {
            // Nothing should be pending by now. A debug build aborts if it is; a release build drops it.
            lane.pendingPurge(request -> worker.sim.note(
                    () -> "the pending " + heap.describe(request) + " is dropped, and never completes"));
            lane.destroy();
        }
        for (int index = 0; inPlace && index < laneCount(); index++) {
            setLane(index, 0);
        }
    }

    @Upstream("ucp_ep_delete")
    private void delete() {
        if (!worker().version.listedUntilDestroyed()) {
            heap.lists().remove(get(EXTENSION), LIST);
        }
        removeReference();
    }

    void addReference() {
        add(REFERENCES, 1);
    }

    /** Returns whether that destroyed the endpoint. */
    @CanIgnoreReturnValue
    boolean removeReference() {
        boolean last = add(REFERENCES, -1) == 0;
        if (last) {
            destroyBase();
        }
        return last;
    }

    @Upstream("ucp_ep_destroy_base")
    private void destroyBase() {
        Worker worker = worker();
        if (!worker.version.inPlace()) {
            Failures.cancelCallback(this);
            Closing.cancelCallback(this);
        }
        if (worker.version.listedUntilDestroyed()) {
            heap.lists().remove(get(EXTENSION), LIST);
        }
        if (worker.version.immediate()) {
            Memtrack.free(heap, get(EXTENSION));
        } else {
            worker.extensions.release(get(EXTENSION));
        }
        heap.free(address());
    }
}
