package epsim.scenarios.internal.interpreter;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.scenarios.internal.language.Result;
import java.util.function.BooleanSupplier;

/** The main thread, one copy of a thread, or a peer's steps, in one run. What it makes is listed here, apart from others'. */
final class Actor {
    final Run run;
    final Sim sim;
    final int index;
    final Plan.Role role;
    final Slot[] slots;
    final History<Handle> handles;
    final History<Memory> memory;
    private final Ref<SimThread> thread;
    /** Only this actor uses it, and only for names. */
    private int operations;

    Actor(Run run, int index) {
        this.run = run;
        this.index = index;
        sim = run.sim;
        role = run.plan.roles.get(index);
        handles = new History<>(sim);
        memory = new History<>(sim);
        thread = sim.ref();
        slots = new Slot[role.sharedSlots().size()];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = new Slot(this, role.sharedSlots().get(slot));
        }
    }

    void start() {
        thread.set(sim.spawn(role.name(), () -> role.body().perform(this)));
    }

    /** Returns at once for a peer that has no steps. */
    void join() {
        SimThread started = thread.get();
        if (started != null) {
            Application.join(started);
        }
    }

    boolean hasEnded() {
        SimThread started = thread.get();
        return started == null
                ? isPeer() && run.plan.scenario.peers().get(index - 1).steps().isEmpty()
                : started.hasEnded();
    }

    boolean isPeer() {
        return index != Plan.MAIN && index <= run.peers.length;
    }

    boolean mayStillMakeObjectsFor(Actor reader) {
        return index == Plan.MAIN ? reader.isPeer() && !run.isSetUp() : !hasEnded();
    }

    /** Blocks until the condition holds. A peer gives up once the application has ended. */
    void await(String what, BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            Application.await(sim, what, () -> condition.getAsBoolean() || (isPeer() && run.isTornDown()));
        }
    }

    int countOperation() {
        return ++operations;
    }

    /** Tells of a call that failed, and returns its result. */
    @CanIgnoreReturnValue
    int noted(String function, int result) {
        if (result < 0) {
            sim.note(() -> function + " returns " + Result.spell(result));
        }
        return result;
    }
}
