package epsim.models.internal.extrae;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.os.CallStacks;
import epsim.models.internal.os.PerThread;
import org.jspecify.annotations.Nullable;

/**
 * Thread-local storage in the loader of glibc 2.31. Loading and unloading stamp a module's slot with a new generation.
 * A thread catches up lazily, when it next uses a module whose stamp is newer than its own vector (the DTV).
 */
@Upstream(file = "elf/dl-tls.c")
final class DynamicLoader {
    /** The process's {@code malloc} and {@code free}, which the loader uses like anyone else. */
    interface Allocator {
        long malloc(long size, String name);

        void free(long address);
    }

    /** A library with thread-local storage, and its slot. */
    record Module(String name, Cell generation, Cell constructorsStarted, Cell unloaded) {
        boolean isLoaded() {
            return unloaded.get() == 0;
        }
    }

    /** An entry of a DTV. {@code toFree} is NULL for a start-up module, whose storage is part of the thread's own. */
    private record Block(Module module, long address, long toFree) {}

    private record Dtv(Cell generation, Channel<Block> blocks, long staticStorage) {}

    private static final int STORAGE_SIZE = 64;

    // Frame sizes are assumed. With the two of the wrapper, one cycle takes 192 bytes.
    private static final int GET_ADDRESS_FRAME = 16;
    private static final int UPDATE_FRAME = 16;
    private static final int SLOTINFO_FRAME = 80;

    private final Sim sim;
    private final CallStacks stacks;
    private final Allocator allocator;
    private final Mutex dlLoadLock;
    private final Cell generation;
    private final Channel<Module> slots;
    private final Channel<Dtv> allVectors;
    private final PerThread<Dtv> vectors;
    private final Module preloaded;

    DynamicLoader(Sim sim, CallStacks stacks, Allocator allocator, String preload) {
        this.sim = sim;
        this.stacks = stacks;
        this.allocator = allocator;
        dlLoadLock = sim.mutex("dl_load_lock");
        generation = sim.cell(1);
        slots = sim.channel();
        allVectors = sim.channel();
        vectors = new PerThread<>(sim, this::dlAllocateTlsInit);
        preloaded = addSlot(preload);
        preloaded.generation().set(1);
    }

    Module preloaded() {
        return preloaded;
    }

    /** A thread counts as created when it first gets here. */
    void enterThread() {
        vectors.get();
    }

    void runConstructors(Module module) {
        module.constructorsStarted().set(1);
    }

    Module load(String name) {
        Module module = addSlot(name);
        dlOpenWorker(module);
        runConstructors(module);
        return module;
    }

    /** The loader takes a module whose constructors have not started for a new one, even if it was loaded long ago. */
    @Upstream(value = "dl_open_worker", file = "elf/dl-open.c")
    void dlOpenWorker(Module module) {
        dlLoadLock.lock();
        if (module.constructorsStarted().get() == 0) {
            stamp(module);
        }
        dlLoadLock.unlock();
    }

    @Upstream(value = "_dl_close_worker", file = "elf/dl-close.c")
    void dlCloseWorker(Module module) {
        dlLoadLock.lock();
        module.unloaded().set(1);
        stamp(module);
        dlLoadLock.unlock();
    }

    /** The address of the running thread's copy of a module's variables. */
    @Upstream(value = "__tls_get_addr", file = "sysdeps/x86_64/tls_get_addr.S")
    long tlsGetAddr(Module module) {
        stacks.enter(GET_ADDRESS_FRAME);
        Dtv dtv = vectors.get();
        long address = dtv.generation().get() == generation.get() ? storage(dtv, module) : updateGetAddr(dtv, module);
        stacks.leave(GET_ADDRESS_FRAME);
        return address;
    }

    /** The preloaded library's variables, as initial-exec code finds them: at a fixed offset in the running thread. */
    long staticStorage() {
        return vectors.get().staticStorage();
    }

    /** What each thread's exit frees. */
    void releaseThreadLocals() {
        for (Dtv dtv : allVectors.snapshot()) {
            dtv.blocks().snapshot().forEach(block -> sim.heap().free(block.toFree()));
        }
    }

    @Upstream("update_get_addr")
    private long updateGetAddr(Dtv dtv, Module module) {
        stacks.enter(UPDATE_FRAME);
        dlUpdateSlotinfo(dtv, module);
        long address = storage(dtv, module);
        stacks.leave(UPDATE_FRAME);
        return address;
    }

    /** It calls {@code free} even for NULL, and records the thread's progress only after the last call. */
    @Upstream("_dl_update_slotinfo")
    private void dlUpdateSlotinfo(Dtv dtv, Module wanted) {
        stacks.enter(SLOTINFO_FRAME);
        long target = wanted.generation().get();
        if (dtv.generation().get() < target) {
            for (Module module : slots.snapshot()) {
                long stamp = module.generation().get();
                if (stamp > dtv.generation().get() && stamp <= target) {
                    Block block = find(dtv, module);
                    allocator.free(block == null ? 0 : block.toFree());
                    dtv.blocks().removeIf(entry -> entry.module().equals(module));
                }
            }
            dtv.generation().set(target);
        }
        stacks.leave(SLOTINFO_FRAME);
    }

    private long storage(Dtv dtv, Module module) {
        Block block = find(dtv, module);
        return block == null ? tlsGetAddrTail(dtv, module) : block.address();
    }

    @Upstream("tls_get_addr_tail")
    private long tlsGetAddrTail(Dtv dtv, Module module) {
        long toFree = module.equals(preloaded) ? 0 : allocator.malloc(STORAGE_SIZE, module.name() + ".tls");
        long address = toFree == 0 ? dtv.staticStorage() : toFree;
        dtv.blocks().add(new Block(module, address, toFree));
        return address;
    }

    private static @Nullable Block find(Dtv dtv, Module module) {
        for (Block block : dtv.blocks().snapshot()) {
            if (block.module().equals(module)) {
                return block;
            }
        }
        return null;
    }

    @Upstream("_dl_allocate_tls_init")
    private Dtv dlAllocateTlsInit() {
        long newest = 0;
        for (Module module : slots.snapshot()) {
            if (module.isLoaded()) {
                newest = Math.max(newest, module.generation().get());
            }
        }
        Dtv dtv = new Dtv(sim.cell(newest), sim.channel(), sim.heap().global(STORAGE_SIZE, "static TLS"));
        allVectors.add(dtv);
        return dtv;
    }

    private Module addSlot(String name) {
        Module module = new Module(name, sim.cell(0), sim.cell(0), sim.cell(0));
        slots.add(module);
        return module;
    }

    private void stamp(Module module) {
        long stamp = generation.add(1);
        module.generation().set(stamp);
        sim.note(
                () -> "the slot of " + module.name() + " gets generation " + stamp + ", ahead of every running thread");
    }
}
