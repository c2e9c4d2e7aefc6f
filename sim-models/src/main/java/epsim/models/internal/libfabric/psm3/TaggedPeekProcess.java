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
import java.util.Set;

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
    private final Set<Psm3Fix> fixes;
    private final long buffer;
    private final FiContext receiveContext;
    private final Channel<Long> arrays;
    private final Channel<Long> neighbours;
    private final Channel<Fid> open;

    TaggedPeekProcess(Sim sim, Psm psm, Set<Psm3Fix> fixes) {
        this.sim = sim;
        this.psm = psm;
        this.fixes = fixes;
        heap = sim.heap();
        buffer = heap.global(MatchedQueue.MESSAGE_SIZE, "buf");
        receiveContext = new FiContext(heap, heap.global(SLOT_SIZE - CONTEXT_OFFSET, "fi_context"));
        arrays = sim.channel();
        neighbours = sim.channel();
        open = sim.channel();
    }

    @Override
    @Upstream("main")
    public int perform(String step, StepContext context) {
        switch (step) {
            case "open-cq" -> define(context, new Psmx3Cq(sim, context.fullName("name")));
            case "open-endpoint" -> {
                Psmx3Cq sends = context.object("tx-cq", Psmx3Cq.class);
                Psmx3Cq receives = context.object("rx-cq", Psmx3Cq.class);
                define(context, Psmx3Ep.open(sim, fixes, psm, context.fullName("name"), sends, receives));
            }
            case "open-alias" -> define(context, endpoint(context).alias(context.fullName("name")));
            case "leave-holes" -> leaveHoles(context.number("size"), (int) context.number("count"));
            case "context-array" -> context.define("name", allocCtxArray(context));
            case "connect" -> endpoint(context).trxCtxt().avTranslateAddr();
            case "send-tagged" ->
                doSends(endpoint(context), context.object("contexts", Long.class), context.number("count"));
            case "wait-sends" -> waitForSendComp(endpoint(context), context.number("count"));
            case "remote-sends" -> {
                for (long tag = 1; tag <= context.number("count"); tag++) {
                    endpoint(context).trxCtxt().queue().remoteSends(tag);
                }
            }
            case "receive-tagged" -> {
                Psmx3Ep.Flags flags =
                        new Psmx3Ep.Flags(context.flag("peek"), context.flag("claim"), context.flag("discard"));
                return trecvOp(endpoint(context), context.number("tag"), flags, context.flag("retry"));
            }
            case "close-endpoint" -> {
                return close(endpoint(context));
            }
            case "close-cq" -> {
                return close(context.object("cq", Psmx3Cq.class));
            }
            case "free-resources" -> freeRes();
            default -> throw new IllegalArgumentException(step);
        }
        return 0;
    }

    @Override
    @Upstream("main")
    public void finish() {
        freeRes();
        neighbours.snapshot().forEach(heap::free);
    }

    private static Psmx3Ep endpoint(StepContext context) {
        return context.object("endpoint", Psmx3Ep.class);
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
    private long allocCtxArray(StepContext context) {
        long array = heap.calloc(context.number("slots") * SLOT_SIZE, context.fullName("name"));
        arrays.add(array);
        return array;
    }

    @Upstream("do_sends")
    private void doSends(Psmx3Ep endpoint, long array, long count) {
        for (long message = 1; message <= count; message++) {
            long tag = message;
            long slot = fixes.contains(Psm3Fix.CONTEXTS_IN_BOUNDS) ? message - 1 : message;
            sim.call(() -> "fi_tsend(tag " + tag + ", context in slot " + slot + ")");
            endpoint.taggedSend(buffer, tag, new FiContext(heap, array + slot * SLOT_SIZE + CONTEXT_OFFSET));
        }
    }

    @Upstream("wait_for_send_comp")
    private void waitForSendComp(Psmx3Ep endpoint, long count) {
        for (long done = 0; done < count; done++) {
            readCq(endpoint.cq(Psmx3Ep.SEND_CQ));
        }
    }

    @Upstream("trecv_op")
    private int trecvOp(Psmx3Ep endpoint, long tag, Psmx3Ep.Flags flags, boolean retry) {
        MatchedQueue queue = endpoint.trxCtxt().queue();
        while (true) {
            endpoint.taggedRecv(buffer, tag, receiveContext, flags);
            int result = readCq(endpoint.cq(Psmx3Ep.RECV_CQ));
            if (!retry || result != Errno.ENOMSG.result()) {
                return result;
            }
            // Upstream peeks again at once. Until a message comes, that could only give the same answer.
            sim.await("a message with tag " + tag, () -> queue.mayHave(tag));
        }
    }

    @Upstream(value = "ft_read_cq", file = SHARED)
    private int readCq(Psmx3Cq cq) {
        Loop loop = sim.pollingLoop();
        while (true) {
            loop.lap();
            int result = cq.readfrom();
            if (result != Errno.EAGAIN.result()) {
                return result;
            }
        }
    }

    @Upstream(value = "ft_free_res", file = SHARED)
    private void freeRes() {
        for (Long array = arrays.poll(); array != null; array = arrays.poll()) {
            heap.free(array);
        }
        closeFids();
    }

    /** Newest first, which puts an alias before its endpoint and an endpoint before its CQs. */
    @Upstream(value = "ft_close_fids", file = SHARED)
    private void closeFids() {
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
