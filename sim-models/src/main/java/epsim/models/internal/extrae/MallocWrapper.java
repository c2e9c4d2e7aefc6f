package epsim.models.internal.extrae;

import epsim.core.Cell;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.internal.os.CallStacks;
import epsim.models.internal.os.PerThread;
import java.util.Set;

/** Extrae's {@code malloc} and {@code free}. They keep a list of traced blocks, so as to trace the frees of those only. */
@Upstream(file = "src/tracer/wrappers/MALLOC/malloc_wrapper.c")
final class MallocWrapper implements DynamicLoader.Allocator {
    private static final int FREE_FRAME = 48;
    private static final int REMOVE_FRAME = 32;

    private static final Struct THREAD_LOCALS = Struct.named("__thread");
    private static final Field MALLOCENTRIES = THREAD_LOCALS.field("mallocentries");
    private static final Field IN_FREE = THREAD_LOCALS.field("__in_free");
    private static final Field IN_FREE_PTR = THREAD_LOCALS.field("__in_free_ptr");

    private static final Struct NODE = Struct.named("node");
    private static final Field VAL = NODE.field("val");
    private static final Field NEXT = NODE.field("next");

    private record Tracing(boolean malloc, boolean free, long threshold) {}

    private final Heap heap;
    private final CallStacks stacks;
    private final Set<ExtraeFix> fixes;
    private final Tracing tracing;
    private final DynamicLoader loader;
    private final Cell initialized;

    /** Upstream keeps this in an array indexed by thread number, so reading it does not involve the loader. */
    private final PerThread<Cell> insideInstrumentation;

    MallocWrapper(Sim sim, CallStacks stacks, Build build, Arguments settings) {
        this.heap = sim.heap();
        this.stacks = stacks;
        fixes = ExtraeFix.SWITCHES.in(build);
        tracing = new Tracing(settings.flag("trace-malloc"), settings.flag("trace-free"), settings.number("threshold"));
        initialized = sim.cell(0);
        insideInstrumentation = new PerThread<>(sim, () -> sim.cell(0));
        loader = new DynamicLoader(sim, stacks, this, "Extrae");
    }

    /** The loader that calls these wrappers, and that they call in turn. */
    DynamicLoader loader() {
        return loader;
    }

    void startTracing() {
        initialized.set(1);
    }

    @Override
    @Upstream("malloc")
    public long malloc(long size, String name) {
        if (!canInstrument() || size < tracing.threshold()) {
            return heap.malloc(size, name);
        }
        insideInstrumentation.get().set(1);
        long block = heap.malloc(size, name);
        trackedAllocsAdd(block);
        insideInstrumentation.get().set(0);
        return block;
    }

    @Override
    @Upstream("free")
    public void free(long block) {
        stacks.enter(FREE_FRAME);
        if (!fixes.contains(ExtraeFix.THREAD_LOCAL_GUARDS)) {
            release(block, canInstrument());
        } else if (enterGuard(block)) {
            release(block, canInstrument() && heap.read(guards(), IN_FREE) == 1);
            if (heap.add(guards(), IN_FREE, -1) == 0) {
                heap.write(guards(), IN_FREE_PTR, 0);
            }
        }
        stacks.leave(FREE_FRAME);
    }

    /** Returns false for a block that this thread seems to be freeing already, which includes NULL at the top level. */
    private boolean enterGuard(long block) {
        long locals = guards();
        boolean repeated = heap.read(locals, IN_FREE_PTR) == block;
        if (!repeated || !fixes.contains(ExtraeFix.BALANCED_GUARDS)) {
            heap.add(locals, IN_FREE, 1);
        }
        heap.write(locals, IN_FREE_PTR, block);
        return !repeated;
    }

    private void release(long block, boolean canInstrument) {
        if (!fixes.contains(ExtraeFix.LOOKUP_INSIDE_INSTRUMENTATION)) {
            trackedAllocsRemove(block);
        } else if (canInstrument && tracing.free()) {
            insideInstrumentation.get().set(1);
            trackedAllocsRemove(block);
            insideInstrumentation.get().set(0);
        }
        heap.free(block);
    }

    private boolean canInstrument() {
        return initialized.get() != 0
                && tracing.malloc()
                && insideInstrumentation.get().get() == 0;
    }

    @Upstream("xtr_mem_tracked_allocs_add")
    private void trackedAllocsAdd(long block) {
        long locals = threadLocals();
        long node = heap.global(NODE.size(), "mallocentries node");
        heap.write(node, VAL, block);
        heap.write(node, NEXT, heap.read(locals, MALLOCENTRIES));
        heap.write(locals, MALLOCENTRIES, node);
    }

    /** It reads the thread-local list before it looks at its argument. */
    @Upstream("xtr_mem_tracked_allocs_remove")
    private void trackedAllocsRemove(long block) {
        stacks.enter(REMOVE_FRAME);
        long owner = threadLocals();
        Field link = MALLOCENTRIES;
        for (long node = heap.read(owner, link); block != 0 && node != 0; node = heap.read(owner, link)) {
            if (heap.read(node, VAL) == block) {
                heap.write(owner, link, heap.read(node, NEXT));
                break;
            }
            owner = node;
            link = NEXT;
        }
        stacks.leave(REMOVE_FRAME);
    }

    private long guards() {
        return fixes.contains(ExtraeFix.INITIAL_EXEC_GUARDS) ? loader.staticStorage() : threadLocals();
    }

    /** In a shared library, each use of a {@code __thread} variable is a call into the loader. */
    private long threadLocals() {
        return loader.tlsGetAddr(loader.preloaded());
    }
}
