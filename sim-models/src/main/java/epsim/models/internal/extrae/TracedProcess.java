package epsim.models.internal.extrae;

import epsim.core.Finding;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.StepContext;
import epsim.models.internal.os.CallStacks;

/** A process with Extrae preloaded. A scenario's steps say in which order it is started, and what it does then. */
final class TracedProcess implements Model {
    /** What the callers of {@code malloc} and {@code free} have on the stack. It decides only which frame overflows. */
    private static final int CALLER_FRAME = 48;

    private final Sim sim;
    private final CallStacks stacks;
    private final DynamicLoader loader;
    private final MallocWrapper extrae;

    TracedProcess(Sim sim, Build build, Arguments settings) {
        this.sim = sim;
        stacks = new CallStacks(sim, settings.number("stack-size"));
        extrae = new MallocWrapper(sim, stacks, build, settings);
        loader = extrae.loader();
        loader.enterThread();
    }

    @Override
    public int perform(String step, StepContext context) {
        loader.enterThread();
        stacks.enter(CALLER_FRAME);
        switch (step) {
            case "run-constructors" -> loader.runConstructors(loader.preloaded());
            case "start-tracing" -> extrae.startTracing();
            case "reopen-extrae" -> loader.dlOpenWorker(loader.preloaded());
            case "dlopen" -> context.define("name", loader.load(context.fullName("name")));
            case "use-tls" -> sim.heap().readRange(loader.tlsGetAddr(loaded(context)), Long.BYTES);
            case "dlclose" -> loader.dlCloseWorker(loaded(context));
            case "malloc" -> context.define("name", extrae.malloc(context.number("size"), context.fullName("name")));
            case "free" -> extrae.free(context.object("block", Long.class));
            default -> throw new IllegalArgumentException(step);
        }
        stacks.leave(CALLER_FRAME);
        return 0;
    }

    @Override
    public void finish() {
        loader.releaseThreadLocals();
    }

    private DynamicLoader.Module loaded(StepContext context) {
        DynamicLoader.Module library = context.object("library", DynamicLoader.Module.class);
        if (!library.isLoaded()) {
            throw sim.fail(Finding.Kind.MISUSE, library.name() + " is used after its dlclose");
        }
        return library;
    }
}
