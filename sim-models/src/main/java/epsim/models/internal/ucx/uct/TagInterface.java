package epsim.models.internal.ucx.uct;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;

/** An rc_mlx5 interface with tag matching: the host's table of list entries, and the handling of completions. */
@Upstream(file = "src/uct/ib/rc/accel/rc_mlx5.inl")
final class TagInterface {
    /** The callbacks of a {@code uct_tag_context_t}, and the interface's own for unexpected messages. */
    interface Callbacks {
        void consumed(long context);

        void completed(long context, int status);

        void unexpected(long length, long tag, long immediate);
    }

    private static final String PROGRESS_FILE = "src/uct/ib/rc/accel/rc_mlx5_iface.c";
    private static final int MOST_UNEXPECTED = 16384;

    private static final Struct ENTRY = Struct.named("uct_rc_mlx5_tag_entry");
    private static final Field NEXT = ENTRY.field("next");
    private static final Field CONTEXT = ENTRY.field("ctx");
    private static final Field COMPLETIONS_LEFT = ENTRY.field("num_cqes", 4);

    private static final Struct STATE = Struct.named("uct_rc_mlx5_iface_common.tm");
    private static final Field HEAD = STATE.field("head");
    private static final Field TAIL = STATE.field("tail");
    private static final Field UNEXPECTED_COUNT = STATE.field("unexpected_cnt");
    private static final Field COMMANDS_PENDING = STATE.field("cmd_wq.ops");

    /** A buffer that is on the list, as the hash of addresses and the context's private part hold it. */
    private record Posted(long context, long buffer, int index) {}

    private final Heap heap;
    private final Device device;
    private final Callbacks callbacks;
    private final Channel<Posted> posted;
    private final long state;
    private final long entries;

    TagInterface(Sim sim, Device device, int listSize, Callbacks callbacks) {
        this.heap = sim.heap();
        this.device = device;
        this.callbacks = callbacks;
        posted = sim.channel();
        state = heap.global(STATE.size(), "iface.tm");
        entries = heap.global((listSize + 1) * ENTRY.size(), "iface.tm.list");
        linkFreeEntries(listSize);
    }

    /** One more entry than the list has room for stays behind as its tail. */
    @Upstream(value = "uct_rc_mlx5_iface_common_tag_init", file = "src/uct/ib/rc/accel/rc_mlx5_common.c")
    private void linkFreeEntries(int listSize) {
        for (int index = 0; index < listSize; index++) {
            heap.write(entry(index), NEXT, entry(index + 1));
        }
        heap.write(state, HEAD, entry(0));
        heap.write(state, TAIL, entry(listSize));
    }

    /** Success means only that the APPEND is queued. */
    @Upstream("uct_rc_mlx5_iface_common_tag_recv")
    int post(long context, long tag, long mask, long buffer, long length) {
        long entry = heap.read(state, HEAD);
        long next = heap.read(entry, NEXT);
        if (next == 0) {
            return Status.EXCEEDS_LIMIT;
        }
        for (Posted other : posted.snapshot()) {
            if (other.buffer() == buffer) {
                return Status.ALREADY_EXISTS;
            }
        }
        int index = (int) ((entry - entries) / ENTRY.size());
        posted.add(new Posted(context, buffer, index));
        heap.write(state, HEAD, next);
        heap.write(entry, NEXT, 0);
        heap.write(entry, CONTEXT, context);
        heap.write(entry, COMPLETIONS_LEFT, 2);
        heap.add(state, COMMANDS_PENDING, 1);
        device.append(new Device.Tag(index, tag, mask, buffer, length), heap.read(state, UNEXPECTED_COUNT));
        return Status.OK;
    }

    /** Upstream trusts its caller that the context is posted; the model refuses one that is not. */
    @Upstream("uct_rc_mlx5_iface_common_tag_recv_cancel")
    int cancel(long context, boolean force) {
        for (Posted receive : posted.snapshot()) {
            if (receive.context() == context) {
                if (force) {
                    retire(receive.index());
                } else {
                    heap.add(state, COMMANDS_PENDING, 1);
                }
                device.remove(receive.index(), !force, heap.read(state, UNEXPECTED_COUNT));
                return Status.OK;
            }
        }
        return Status.NO_ELEM;
    }

    boolean hasPendingCommands() {
        return heap.read(state, COMMANDS_PENDING) != 0;
    }

    @Upstream(value = "uct_worker_progress", file = "src/uct/api/uct.h")
    void progressWorker() {
        dispatch();
    }

    @Upstream(value = "ucs_callbackq_dispatch", file = "src/ucs/datastruct/callbackq.h")
    private void dispatch() {
        progressWithTags();
    }

    @Upstream(value = "uct_rc_mlx5_iface_progress_tm", file = PROGRESS_FILE)
    private void progressWithTags() {
        progress();
    }

    @Upstream(value = "uct_rc_mlx5_iface_progress", file = PROGRESS_FILE)
    private void progress() {
        pollReceives();
    }

    @Upstream("uct_rc_mlx5_iface_common_poll_rx")
    private void pollReceives() {
        Device.Completion completion = device.poll();
        if (completion instanceof Device.Unexpected unexpected) {
            handleUnexpected(unexpected.message());
        } else if (completion instanceof Device.Appended appended) {
            handleListOperation(appended.index(), false);
        } else if (completion instanceof Device.Removed removed) {
            handleListOperation(removed.index(), true);
        } else if (completion instanceof Device.Consumed consumed) {
            handleConsumed(consumed.index());
        } else if (completion instanceof Device.Expected expected) {
            handleExpected(expected.index());
        } else if (completion instanceof Device.ConsumedMessage message) {
            handleConsumed(message.index());
            handleExpected(message.index());
        }
    }

    /** The transport does not search the posted receives in software. */
    @Upstream("uct_rc_mlx5_iface_tag_handle_unexp")
    private void handleUnexpected(Device.Message message) {
        callbacks.unexpected(message.length(), message.tag(), message.immediate());
        long count = heap.add(state, UNEXPECTED_COUNT, 1);
        if (count % MOST_UNEXPECTED == 0) {
            device.synchronize(count);
        }
    }

    @Upstream("uct_rc_mlx5_iface_handle_tm_list_op")
    private void handleListOperation(int index, boolean removed) {
        heap.add(state, COMMANDS_PENDING, -1);
        if (removed) {
            retire(index);
            callbacks.completed(heap.read(entry(index), CONTEXT), Status.CANCELED);
        } else {
            release(index);
        }
    }

    @Upstream("uct_rc_mlx5_iface_tag_consumed")
    private void handleConsumed(int index) {
        callbacks.consumed(heap.read(entry(index), CONTEXT));
    }

    @Upstream("uct_rc_mlx5_iface_handle_expected")
    private void handleExpected(int index) {
        long context = heap.read(entry(index), CONTEXT);
        retire(index);
        callbacks.completed(context, Status.OK);
    }

    private void retire(int index) {
        release(index);
        posted.removeIf(receive -> receive.index() == index);
    }

    /** An entry is free after two events: its APPEND's completion, and its match or cancellation. */
    @Upstream("uct_rc_mlx5_release_tag_entry")
    private void release(int index) {
        long entry = entry(index);
        if (heap.add(entry, COMPLETIONS_LEFT, -1) == 0) {
            heap.write(entry, NEXT, 0);
            heap.write(heap.read(state, TAIL), NEXT, entry);
            heap.write(state, TAIL, entry);
        }
    }

    private long entry(int index) {
        return entries + index * ENTRY.size();
    }
}
