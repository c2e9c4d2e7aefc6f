package epsim.models.internal.os;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A process's signal actions, and each thread's blocked and pending sets. Once it exists, an access to unmapped memory
 * is a SIGSEGV. When the process dies of that, the finding is still the access, with its own stack.
 *
 * <p>Only threads take signals, so a device event of such a process must not touch unmapped memory.
 */
public final class Signals {
    private static final ImmutableList<Signal> ALL = ImmutableList.copyOf(Signal.values());

    private final Sim sim;
    private final List<Ref<SignalAction>> actions = new ArrayList<>();
    private final PerThread<ThreadState> threads;

    /** Takes over {@link Sim#onTrap}, so a run has one instance. */
    public Signals(Sim sim) {
        this.sim = sim;
        ALL.forEach(signal -> actions.add(sim.ref()));
        threads = new PerThread<>(sim, () -> new ThreadState(sim.cell(0), sim.cell(0), sim.cell(0)));
        sim.onTrap((finding, address) -> fault(Signal.SIGSEGV, address));
    }

    /** {@code sigaction}. Returns the previous action. */
    @CanIgnoreReturnValue
    public SignalAction setAction(Signal signal, SignalAction action) {
        checkArgument(signal != Signal.SIGKILL, "SIGKILL has no action");
        SignalAction previous = action(signal);
        actions.get(ALL.indexOf(signal)).set(action);
        return previous;
    }

    /** Sends a signal to the running thread. If it is blocked, it stays pending until the handler returns. */
    public void raise(Signal signal) {
        ThreadState thread = threads.get();
        thread.pending().set(thread.pending().get() | signal.bit());
        if (thread.blocks(signal)) {
            sim.note(() -> signal + " is raised while it is blocked, and stays pending");
        }
        deliverPending(thread);
    }

    /**
     * The running thread executes an instruction that faults. If the handlers return, the instruction faults again. A
     * model calls this to inject a fault that is no finding, and then ends the run with {@link Sim#exit}.
     *
     * @return the signal that the process died of in the end
     */
    @CanIgnoreReturnValue
    public Signal fault(Signal signal, long address) {
        ThreadState thread = threads.get();
        if (thread.blocks(signal)) {
            sim.note(() -> "a fault while " + signal + " is blocked: the kernel kills the process at once");
            return signal;
        }
        thread.faults().add(1);
        Loop retries = sim.loop();
        try {
            while (true) {
                retries.lap();
                deliver(thread, signal, OptionalLong.of(address));
                deliverPending(thread);
            }
        } catch (Death death) {
            return death.signal;
        }
    }

    /** The process dies of a signal, whatever its action. It does not return, so write {@code throw signals.kill(...)}. */
    public RuntimeException kill(Signal signal) {
        sim.note(() -> "the process dies of " + signal);
        if (threads.get().faults().get() > 0) {
            throw new Death(signal);
        }
        throw sim.exit("killed by " + signal);
    }

    private void deliverPending(ThreadState thread) {
        Loop deliveries = sim.loop();
        for (Signal signal = thread.takePending(); signal != null; signal = thread.takePending()) {
            deliveries.lap(signal.number());
            deliver(thread, signal, OptionalLong.empty());
        }
    }

    private void deliver(ThreadState thread, Signal signal, OptionalLong faultAddress) {
        if (!(action(signal) instanceof SignalAction.Handler handler)) {
            throw kill(signal);
        }
        long blocked = thread.blocked().get();
        thread.blocked().set(blocked | signal.bit());
        signalFrame(handler, signal, faultAddress);
        thread.blocked().set(blocked);
    }

    @Upstream("<signal handler called>")
    private static void signalFrame(SignalAction.Handler handler, Signal signal, OptionalLong faultAddress) {
        handler.handle(signal, faultAddress);
    }

    private SignalAction action(Signal signal) {
        SignalAction action = actions.get(ALL.indexOf(signal)).get();
        return action == null ? new SignalAction.Default() : action;
    }

    /** The first two are sets of {@link Signal#bit}s; {@code faults} counts the faults that the thread is inside. */
    private record ThreadState(Cell blocked, Cell pending, Cell faults) {
        boolean blocks(Signal signal) {
            return (blocked.get() & signal.bit()) != 0;
        }

        @Nullable
        Signal takePending() {
            for (Signal signal : ALL) {
                if ((pending.get() & signal.bit()) != 0 && !blocks(signal)) {
                    pending.add(-signal.bit());
                    return signal;
                }
            }
            return null;
        }
    }

    /** Leaves the handlers for the fault that started them, so that the run ends with that fault's own stack. */
    private static final class Death extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final Signal signal;

        Death(Signal signal) {
            super(null, null, false, false);
            this.signal = signal;
        }
    }
}
