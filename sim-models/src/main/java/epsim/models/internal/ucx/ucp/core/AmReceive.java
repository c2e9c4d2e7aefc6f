package epsim.models.internal.ucx.ucp.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Eager active messages that reach a worker: the table of handlers, and the data that a handler keeps. */
@Upstream(file = "src/ucp/core/ucp_am.c")
public final class AmReceive {
    private static final Struct ENTRY = Struct.named("ucp_am_entry_t");
    private static final Field CB = ENTRY.field("cb");
    private static final Field FLAGS = ENTRY.field("flags");
    private static final int PERSISTENT_DATA = 1;

    /** The application's {@code ucp_am_recv_callback_t}. */
    public interface Handler {
        /**
         * Returns true for {@code UCS_INPROGRESS}: the application keeps the data.
         *
         * @param descriptor NULL if the data cannot be kept
         */
        boolean handle(long descriptor);
    }

    /** A message on its way. A long one comes in several fragments. */
    public record Message(int id, boolean isLong) {}

    private final UcpWorker worker;
    private final Heap heap;
    private final Channel<Message> arrived;

    AmReceive(UcpWorker worker) {
        this.worker = worker;
        heap = worker.sim.heap();
        arrived = worker.sim.channel();
    }

    /** The network's part: the next progress call finds the message. */
    public void arrive(Message message) {
        arrived.add(message);
    }

    void progress() {
        for (Message message = arrived.poll(); message != null; message = arrived.poll()) {
            if (message.isLong()) {
                longFirstHandler(message.id());
            } else {
                handler(message.id());
            }
        }
    }

    /** Returns a status pointer. */
    @Upstream("ucp_worker_set_am_recv_handler")
    public long setRecvHandler(int id, boolean persistentData, Handler handler) {
        worker.csEnter();
        UcsStatus status = setHandlerCommon(id);
        if (status == UcsStatus.OK) {
            long function = heap.global(Long.BYTES, "a handler of active messages");
            heap.attach(function, handler);
            heap.write(entry(id), CB, function);
            heap.write(entry(id), FLAGS, persistentData ? PERSISTENT_DATA : 0);
        }
        worker.csExit();
        return status.asPointer();
    }

    @Upstream("ucp_worker_set_am_handler_common")
    private UcsStatus setHandlerCommon(int id) {
        UcpVersion version = worker.version;
        boolean resizes = version.has(UcpFix.AM_TABLE_RESIZED);
        long length = worker.get(UcpWorker.AM_CBS_LENGTH);
        if (id < length && (!resizes || version.has(UcpFix.AM_TABLE_NEVER_SHRINKS))) {
            return UcsStatus.OK;
        } else if (id >= worker.get(UcpWorker.AM_CBS_CAPACITY) && !grow(id + 1)) {
            return UcsStatus.NO_MEMORY;
        }
        long newLength = resizes ? id + 1 : worker.get(UcpWorker.AM_CBS_CAPACITY);
        for (long added = length; added < newLength; added++) {
            heap.fill(entry(added), ENTRY.size(), 0);
        }
        worker.set(UcpWorker.AM_CBS_LENGTH, newLength);
        return UcsStatus.OK;
    }

    @Upstream(value = "ucs_array_grow", file = "src/ucs/datastruct/array.c")
    private boolean grow(int least) {
        long capacity = Math.max(least, 2 * worker.get(UcpWorker.AM_CBS_CAPACITY));
        if (!worker.version.has(UcpFix.AM_TABLE_RESIZED)) {
            // The older array keeps a flag in the lowest bit of its capacity.
            capacity += capacity % 2;
        }
        long table = Memtrack.malloc(heap, capacity * ENTRY.size(), "ucp_am_cbs");
        if (table == 0) {
            return false;
        }
        for (long id = 0; id < worker.get(UcpWorker.AM_CBS_LENGTH); id++) {
            heap.write(table + id * ENTRY.size(), CB, heap.read(entry(id), CB));
            heap.write(table + id * ENTRY.size(), FLAGS, heap.read(entry(id), FLAGS));
        }
        Memtrack.free(heap, worker.get(UcpWorker.AM_CBS));
        worker.set(UcpWorker.AM_CBS, table);
        worker.set(UcpWorker.AM_CBS_CAPACITY, capacity);
        return true;
    }

    @Upstream("ucp_am_handler")
    private void handler(int id) {
        handlerCommon(id);
    }

    /** tcp lends no buffers, so data that may be kept is copied first. */
    @Upstream("ucp_am_handler_common")
    private void handlerCommon(int id) {
        if (worker.version.has(UcpFix.AM_ID_CHECKED_FIRST) && !recvCheckId(id)) {
            return;
        }
        if ((heap.read(entry(id), FLAGS) & PERSISTENT_DATA) == 0) {
            invokeCb(id, 0);
            return;
        }
        long descriptor = worker.descriptors.init();
        if (descriptor != 0 && !invokeCb(id, descriptor)) {
            worker.descriptors.release(descriptor);
        }
    }

    /** The later fragments are taken to follow at once. */
    @Upstream("ucp_am_long_first_handler")
    private void longFirstHandler(int id) {
        long descriptor = Memtrack.malloc(heap, Descriptors.SIZE, "ucp recv desc for long AM");
        if (descriptor != 0) {
            handleUnfinished(id, descriptor);
        }
    }

    @Upstream("ucp_am_handle_unfinished")
    private void handleUnfinished(int id, long descriptor) {
        heap.write(descriptor, Descriptors.FLAGS, Descriptors.MALLOC);
        if (!invokeCb(id, descriptor)) {
            releaseLongDesc(descriptor);
        }
    }

    @CanIgnoreReturnValue
    @Upstream("ucp_am_invoke_cb")
    private boolean invokeCb(int id, long descriptor) {
        return recvCheckId(id)
                && heap.attached(heap.read(entry(id), CB), Handler.class).handle(descriptor);
    }

    @Upstream("ucp_am_recv_check_id")
    private boolean recvCheckId(int id) {
        boolean isSet = id < worker.get(UcpWorker.AM_CBS_LENGTH) && heap.read(entry(id), CB) != 0;
        if (!isSet) {
            worker.sim.note(() -> "an active message with id " + id + " has no handler, and is dropped");
        }
        return isSet;
    }

    /** Copies kept data to the application's buffer, and takes the descriptor back. */
    @Upstream("ucp_am_recv_data_nbx")
    public void recvDataNbx(long descriptor) {
        worker.csEnter();
        if (isLong(descriptor) && worker.version.has(UcpFix.AM_RECEIVE_FREES_LONG_DATA)) {
            releaseLongDesc(descriptor);
        } else if (worker.version.has(UcpFix.AM_RECEIVE_RELEASES_DATA)) {
            worker.descriptors.release(descriptor);
        }
        worker.csExit();
    }

    @Upstream("ucp_am_data_release")
    public void dataRelease(long descriptor) {
        if (isLong(descriptor)) {
            releaseLongDesc(descriptor);
            return;
        }
        worker.csEnter();
        worker.descriptors.release(descriptor);
        worker.csExit();
    }

    @Upstream("ucp_am_release_long_desc")
    private void releaseLongDesc(long descriptor) {
        Memtrack.free(heap, descriptor);
    }

    @Upstream("ucp_am_cleanup")
    void cleanup() {
        Memtrack.free(heap, worker.get(UcpWorker.AM_CBS));
    }

    private boolean isLong(long descriptor) {
        return (heap.read(descriptor, Descriptors.FLAGS) & Descriptors.MALLOC) != 0;
    }

    private long entry(long id) {
        return worker.get(UcpWorker.AM_CBS) + id * ENTRY.size();
    }
}
