package epsim.scenarios.internal.interpreter.play;

import java.util.List;
import java.util.function.Consumer;

/**
 * All that the runs of a scenario have in common. Threads are numbered: the main thread, the peers, then each copy of
 * the scenario's threads.
 *
 * @param peers how many of the threads are peers
 * @param faults what each fault that may happen does at the start of a run
 */
public record CompiledScenario(
        List<String> threadNames, List<Role> roles, int peers, List<Consumer<ScenarioRun>> faults, Action teardown) {
    public static final int MAIN = 0;

    /**
     * What one thread does.
     *
     * @param sharedVariables for each of its names, whether other threads take the object from there while they run
     */
    public record Role(Action body, boolean hasSteps, List<Boolean> sharedVariables) {}
}
