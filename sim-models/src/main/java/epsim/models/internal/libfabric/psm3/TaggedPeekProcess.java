package epsim.models.internal.libfabric.psm3;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.Model;
import epsim.models.StepContext;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.internal.libfabric.api.Fi;

/** One process of fabtests' {@code rdm_tagged_peek}. The other side is remote, and has a heap of its own. */
@Upstream(file = TaggedPeekProcess.FILE)
final class TaggedPeekProcess implements Model {
    static final String FILE = "fabtests/functional/rdm_tagged_peek.c";

    private static final String SHARED = "fabtests/common/shared.c";

    /** {@code struct ft_context}: 32 bytes of the test's own, then an {@code fi_context2}. */
    private static final long SLOT_SIZE = 96;

    private static final long CONTEXT_OFFSET = 32;

    private final Sim sim;
    private final Heap heap;
    private final Psm psm;
    private final boolean contextsInBounds;
    private final long buffer;
    private final Context receiveContext;
    private final Channel<Long> arrays;
    private final Channel<Long> neighbours;
    private final Channel<Fid> open;

    TaggedPeekProcess(Sim sim, Psm psm, boolean contextsInBounds) {
        this.sim = sim;
        this.psm = psm;
        this.contextsInBounds = contextsInBounds;
        heap = sim.heap();
        buffer = heap.global(MatchedQueue.MESSAGE_SIZE, "buf");
        receiveContext = new Context(heap, heap.global(SLOT_SIZE - CONTEXT_OFFSET, "fi_context"));
        arrays = sim.channel();
        neighbours = sim.channel();
        open = sim.channel();
    }

    @Override
    @Upstream("main")
    public int perform(String step, StepContext context) {
        switch (step) {
            case "open-cq" -> define(context, new Cq(sim, context.fullName("name")));
            case "open-endpoint" -> {
                Cq sends = context.object("tx-cq", Cq.class);
                Cq receives = context.object("rx-cq", Cq.class);
                define(context, Ep.open(sim, psm, context.fullName("name"), sends, receives));
            }
            case "open-alias" -> define(context, endpoint(context).alias(context.fullName("name")));
            case "leave-holes" -> leaveHoles(context.number("size"), (int) context.number("count"));
            case "context-array" -> context.define("name", allocateArray(context));
            case "connect" -> endpoint(context).transfers().translateAddress();
            case "send-tagged" ->
                send(endpoint(context), context.object("contexts", Long.class), context.number("count"));
            case "wait-sends" -> waitForSends(endpoint(context), context.number("count"));
            case "remote-sends" -> {
                for (long tag = 1; tag <= context.number("count"); tag++) {
                    endpoint(context).transfers().queue().remoteSends(tag);
                }
            }
            case "receive-tagged" -> {
                Ep.Flags flags = new Ep.Flags(context.flag("peek"), context.flag("claim"), context.flag("discard"));
                return receive(endpoint(context), context.number("tag"), flags, context.flag("retry"));
            }
            case "close-endpoint" -> {
                return close(endpoint(context));
            }
            case "close-cq" -> {
                return close(context.object("cq", Cq.class));
            }
            case "free-resources" -> freeResources();
            default -> throw new IllegalArgumentException(step);
        }
        return 0;
    }

    @Override
    @Upstream("main")
    public void finish() {
        freeResources();
        neighbours.snapshot().forEach(heap::free);
    }

    private static Ep endpoint(StepContext context) {
        return context.object("endpoint", Ep.class);
    }

    private void define(StepContext context, Fid object) {
        open.add(object);
        context.define("name", object);
    }

    /** {@code calloc} passes over the tcache, so small holes that earlier steps left stay where they are. */
    private void leaveHoles(long size, int count) {
        long[] blocks = new long[count];
        for (int index = 0; index < count; index++) {
            blocks[index] = heap.calloc(size, "start-up block");
            neighbours.add(heap.calloc(Long.BYTES, "start-up survivor"));
        }
        for (long block : blocks) {
            heap.free(block);
        }
    }

    @Upstream(value = "ft_alloc_ctx_array", file = SHARED)
    private long allocateArray(StepContext context) {
        long array = heap.calloc(context.number("slots") * SLOT_SIZE, context.fullName("name"));
        arrays.add(array);
        return array;
    }

    @Upstream("do_sends")
    private void send(Ep endpoint, long array, long count) {
        for (long message = 1; message <= count; message++) {
            long tag = message;
            long slot = contextsInBounds ? message - 1 : message;
            sim.call(() -> "fi_tsend(tag " + tag + ", context in slot " + slot + ")");
            endpoint.send(buffer, tag, new Context(heap, array + slot * SLOT_SIZE + CONTEXT_OFFSET));
        }
    }

    @Upstream("wait_for_send_comp")
    private void waitForSends(Ep endpoint, long count) {
        for (long done = 0; done < count; done++) {
            readCompletion(endpoint.cq(Ep.SEND_CQ));
        }
    }

    @Upstream("trecv_op")
    private int receive(Ep endpoint, long tag, Ep.Flags flags, boolean retry) {
        MatchedQueue queue = endpoint.transfers().queue();
        while (true) {
            endpoint.receive(buffer, tag, receiveContext, flags);
            int result = readCompletion(endpoint.cq(Ep.RECEIVE_CQ));
            if (!retry || result != Errno.ENOMSG.result()) {
                return result;
            }
            // Upstream peeks again at once. Until a message comes, that could only give the same answer.
            sim.await("a message with tag " + tag, () -> queue.mayHave(tag));
        }
    }

    @Upstream(value = "ft_read_cq", file = SHARED)
    private int readCompletion(Cq cq) {
        Loop loop = sim.pollingLoop();
        while (true) {
            loop.lap();
            int result = cq.read();
            if (result != Errno.EAGAIN.result()) {
                return result;
            }
        }
    }

    @Upstream(value = "ft_free_res", file = SHARED)
    private void freeResources() {
        for (Long array = arrays.poll(); array != null; array = arrays.poll()) {
            heap.free(array);
        }
        closeAll();
    }

    /** Newest first, which puts an alias before its endpoint and an endpoint before its CQs. */
    @Upstream(value = "ft_close_fids", file = SHARED)
    private void closeAll() {
        open.snapshot().reverse().forEach(this::close);
    }

    @CanIgnoreReturnValue
    private int close(Fid object) {
        int result = Fi.close(object);
        if (result == 0) {
            open.removeIf(object::equals);
        }
        return result;
    }
}
