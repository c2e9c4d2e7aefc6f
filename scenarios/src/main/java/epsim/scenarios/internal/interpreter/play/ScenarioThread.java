package epsim.scenarios.internal.interpreter.play;

import epsim.core.Awaited;
import epsim.core.Ref;
import epsim.core.ScenarioStep;
import epsim.core.SimThread;
import epsim.core.internal.state.ScriptedThread;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The main thread, one copy of a thread, or a peer's steps, in one run. */
public final class ScenarioThread extends Caller {
    private final ScenarioRun run;
    private final CompiledScenario.Role role;
    private final Variable[] variables;
    private final Ref<SimThread> spawned;
    /** Only this thread uses it, and only for names. */
    private int operations;

    private @Nullable Supplier<ScenarioStep> step;

    ScenarioThread(ScenarioRun run, int index, CompiledScenario scenario) {
        super(run.sim(), index, scenario.threadNames());
        this.run = run;
        role = scenario.roles().get(index);
        spawned = sim().ref();
        variables = new Variable[role.sharedVariables().size()];
        for (int variable = 0; variable < variables.length; variable++) {
            variables[variable] = new Variable(this, role.sharedVariables().get(variable));
        }
    }

    public ScenarioRun run() {
        return run;
    }

    public boolean sharesVariables() {
        return role.sharedVariables().contains(true);
    }

    public Variable variable(int index) {
        return variables[index];
    }

    /** Performs a step, which may be inside another. */
    public void perform(Action action, Supplier<ScenarioStep> site) {
        ScriptedThread self = (ScriptedThread) sim().currentThread();
        Supplier<ScenarioStep> outer = step;
        step = site;
        self.setStep(site);
        boolean inLoop = self.mayBeInLoop();
        action.perform(this);
        if (!inLoop) {
            self.leftLoops();
        }
        step = outer;
        self.setStep(outer);
    }

    void start() {
        if (!isIdlePeer()) {
            spawned.set(sim().spawn(name(), () -> role.body().perform(this)));
        }
    }

    /** Returns at once for a peer that has no steps. */
    void join() {
        SimThread started = spawned.get();
        if (started != null) {
            ApplicationFrames.join(started);
        }
    }

    public boolean hasEnded() {
        SimThread started = spawned.get();
        return started == null ? isIdlePeer() : started.hasEnded();
    }

    private boolean isPeer() {
        return !isMain() && index() <= run.peers().size();
    }

    private boolean isIdlePeer() {
        return isPeer() && !role.hasSteps();
    }

    boolean mayStillMakeObjectsFor(ScenarioThread reader) {
        return isMain() ? reader.isPeer() && !run.isSetUp() : !hasEnded();
    }

    /** Blocks until the condition holds. A peer gives up once the application has ended. */
    public void await(String what, Supplier<List<Awaited>> awaited, BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            sim().waitsFor(awaited);
            ApplicationFrames.await(sim(), what, () -> condition.getAsBoolean() || (isPeer() && run.isTornDown()));
        }
    }

    public int countOperation() {
        return ++operations;
    }
}
