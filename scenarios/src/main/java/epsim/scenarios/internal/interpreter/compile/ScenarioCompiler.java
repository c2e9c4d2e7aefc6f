package epsim.scenarios.internal.interpreter.compile;

import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.names.ScenarioIndex;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.CompiledScenario;
import epsim.scenarios.internal.interpreter.play.ScenarioRun;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Compiles all the threads and faults of a checked scenario. */
public final class ScenarioCompiler {
    private ScenarioCompiler() {}

    public static CompiledScenario compile(Scenario scenario, Provider provider, Symbols symbols) {
        ScenarioIndex index = new ScenarioIndex(scenario, provider, symbols);
        // Bodies come first, because resolving their names is what shows which variables are shared.
        List<Action> bodies = index.threads().stream()
                .map(thread -> new StepCompiler(new Scope(index, thread.name())).sequence(thread.steps()))
                .toList();
        StepCompiler main = new StepCompiler(new Scope(index, Symbols.MAIN));
        Action teardown = main.sequence(scenario.teardown());
        List<Consumer<ScenarioRun>> faults =
                scenario.faults().stream().map(main::possible).toList();
        List<String> names = new ArrayList<>();
        List<CompiledScenario.Role> roles = new ArrayList<>();
        for (int place = 0; place < bodies.size(); place++) {
            Scenario.ThreadSpec thread = index.threads().get(place);
            CompiledScenario.Role role = new CompiledScenario.Role(
                    bodies.get(place), !thread.steps().isEmpty(), index.sharedVariables(thread.name()));
            for (int copy = 0; copy < thread.copies(); copy++) {
                names.add(thread.nameOf(copy));
                roles.add(role);
            }
        }
        return new CompiledScenario(
                List.copyOf(names), List.copyOf(roles), scenario.peers().size(), faults, teardown);
    }
}
