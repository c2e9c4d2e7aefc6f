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
        void tagConsumed(long context);

        void completed(long context, int status);

        void unexpEager(long length, long tag, long immediate);
    }

    private static final String PROGRESS_FILE = "src/uct/ib/rc/accel/rc_mlx5_iface.c";
    private static final int MOST_UNEXPECTED = 16384;

    private static final Struct ENTRY = Struct.named("uct_rc_mlx5_tag_entry");
    private static final Field NEXT = ENTRY.field("next");
    private static final Field CTX = ENTRY.field("ctx");
    private static final Field NUM_CQES = ENTRY.field("num_cqes", 4);

    private static final Struct STATE = Struct.named("uct_rc_mlx5_iface_common.tm");
    private static final Field HEAD = STATE.field("head");
    private static final Field TAIL = STATE.field("tail");
    private static final Field UNEXPECTED_CNT = STATE.field("unexpected_cnt");
    private static final Field CMD_WQ_OPS = STATE.field("cmd_wq.ops");

    /** A buffer that is on the list, as the hash of addresses and the context's private part hold it. */
    private record Posted(long context, long buffer, int index) {}

    private final Heap heap;
    private final TagMatchingDevice device;
    private final Callbacks callbacks;
    private final Channel<Posted> posted;
    private final long state;
    private final long entries;

    TagInterface(Sim sim, TagMatchingDevice device, int listSize, Callbacks callbacks) {
        this.heap = sim.heap();
        this.device = device;
        this.callbacks = callbacks;
        posted = sim.channel();
        state = heap.global(STATE.size(), "iface.tm");
        entries = heap.global((listSize + 1) * ENTRY.size(), "iface.tm.list");
        tagInit(listSize);
    }

    /** One more entry than the list has room for stays behind as its tail. */
    @Upstream(value = "uct_rc_mlx5_iface_common_tag_init", file = "src/uct/ib/rc/accel/rc_mlx5_common.c")
    private void tagInit(int listSize) {
        for (int index = 0; index < listSize; index++) {
            heap.write(entry(index), NEXT, entry(index + 1));
        }
        heap.write(state, HEAD, entry(0));
        heap.write(state, TAIL, entry(listSize));
    }

    /** Success means only that the APPEND is queued. */
    @Upstream("uct_rc_mlx5_iface_common_tag_recv")
    int tagRecv(long context, long tag, long mask, long buffer, long length) {
        long entry = heap.read(state, HEAD);
        long next = heap.read(entry, NEXT);
        if (next == 0) {
            return StatusCodes.EXCEEDS_LIMIT;
        }
        for (Posted other : posted.snapshot()) {
            if (other.buffer() == buffer) {
                return StatusCodes.ALREADY_EXISTS;
            }
        }
        int index = (int) ((entry - entries) / ENTRY.size());
        posted.add(new Posted(context, buffer, index));
        heap.write(state, HEAD, next);
        heap.write(entry, NEXT, 0);
        heap.write(entry, CTX, context);
        heap.write(entry, NUM_CQES, 2);
        heap.add(state, CMD_WQ_OPS, 1);
        device.append(new TagMatchingDevice.Tag(index, tag, mask, buffer, length), heap.read(state, UNEXPECTED_CNT));
        return StatusCodes.OK;
    }

    /** Upstream trusts its caller that the context is posted; the model refuses one that is not. */
    @Upstream("uct_rc_mlx5_iface_common_tag_recv_cancel")
    int tagRecvCancel(long context, boolean force) {
        for (Posted receive : posted.snapshot()) {
            if (receive.context() == context) {
                if (force) {
                    retire(receive.index());
                } else {
                    heap.add(state, CMD_WQ_OPS, 1);
                }
                device.remove(receive.index(), !force, heap.read(state, UNEXPECTED_CNT));
                return StatusCodes.OK;
            }
        }
        return StatusCodes.NO_ELEM;
    }

    boolean hasPendingCommands() {
        return heap.read(state, CMD_WQ_OPS) != 0;
    }

    @Upstream(value = "uct_worker_progress", file = "src/uct/api/uct.h")
    void workerProgress() {
        callbackqDispatch();
    }

    @Upstream(value = "ucs_callbackq_dispatch", file = "src/ucs/datastruct/callbackq.h")
    private void callbackqDispatch() {
        progressTm();
    }

    @Upstream(value = "uct_rc_mlx5_iface_progress_tm", file = PROGRESS_FILE)
    private void progressTm() {
        progress();
    }

    @Upstream(value = "uct_rc_mlx5_iface_progress", file = PROGRESS_FILE)
    private void progress() {
        pollRx();
    }

    @Upstream("uct_rc_mlx5_iface_common_poll_rx")
    private void pollRx() {
        TagMatchingDevice.Completion completion = device.poll();
        if (completion instanceof TagMatchingDevice.Unexpected unexpected) {
            tagHandleUnexp(unexpected.message());
        } else if (completion instanceof TagMatchingDevice.Appended appended) {
            handleTmListOp(appended.index(), false);
        } else if (completion instanceof TagMatchingDevice.Removed removed) {
            handleTmListOp(removed.index(), true);
        } else if (completion instanceof TagMatchingDevice.Consumed consumed) {
            tagConsumed(consumed.index());
        } else if (completion instanceof TagMatchingDevice.Expected expected) {
            handleExpected(expected.index());
        } else if (completion instanceof TagMatchingDevice.ConsumedMessage message) {
            tagConsumed(message.index());
            handleExpected(message.index());
        }
    }

    /** The transport does not search the posted receives in software. */
    @Upstream("uct_rc_mlx5_iface_tag_handle_unexp")
    private void tagHandleUnexp(TagMatchingDevice.Message message) {
        callbacks.unexpEager(message.length(), message.tag(), message.immediate());
        long count = heap.add(state, UNEXPECTED_CNT, 1);
        if (count % MOST_UNEXPECTED == 0) {
            device.synchronize(count);
        }
    }

    @Upstream("uct_rc_mlx5_iface_handle_tm_list_op")
    private void handleTmListOp(int index, boolean removed) {
        heap.add(state, CMD_WQ_OPS, -1);
        if (removed) {
            retire(index);
            callbacks.completed(heap.read(entry(index), CTX), StatusCodes.CANCELED);
        } else {
            releaseTagEntry(index);
        }
    }

    @Upstream("uct_rc_mlx5_iface_tag_consumed")
    private void tagConsumed(int index) {
        callbacks.tagConsumed(heap.read(entry(index), CTX));
    }

    @Upstream("uct_rc_mlx5_iface_handle_expected")
    private void handleExpected(int index) {
        long context = heap.read(entry(index), CTX);
        retire(index);
        callbacks.completed(context, StatusCodes.OK);
    }

    private void retire(int index) {
        releaseTagEntry(index);
        posted.removeIf(receive -> receive.index() == index);
    }

    /** An entry is free after two events: its APPEND's completion, and its match or cancellation. */
    @Upstream("uct_rc_mlx5_release_tag_entry")
    private void releaseTagEntry(int index) {
        long entry = entry(index);
        if (heap.add(entry, NUM_CQES, -1) == 0) {
            heap.write(entry, NEXT, 0);
            heap.write(heap.read(state, TAIL), NEXT, entry);
            heap.write(state, TAIL, entry);
        }
    }

    private long entry(int index) {
        return entries + index * ENTRY.size();
    }
}
