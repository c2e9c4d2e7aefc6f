package epsim.scenarios.internal.interpreter;

import com.google.common.collect.ImmutableMap;
import epsim.core.Program;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.interpreter.compile.ScenarioCompiler;
import epsim.scenarios.internal.interpreter.play.CompiledScenario;
import epsim.scenarios.internal.interpreter.play.ScenarioRun;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.check.Checker;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.Set;

/** Turns scenarios into programs. */
public final class Interpreter {
    private Interpreter() {}

    /**
     * The program that plays {@code scenario}. Several Java threads may run it at once.
     *
     * @throws ScenarioException if the scenario is not valid, or needs something that this build does not offer
     */
    public static Program program(Scenario scenario, Provider provider, Build build) {
        Symbols symbols = Checker.check(scenario, provider);
        Arguments settings = new ParsedArguments(provider.settings(), scenario.settings(), scenario.origin());
        Capabilities.of(provider, build, settings).check(scenario);
        CompiledScenario compiled = ScenarioCompiler.compile(scenario, provider, symbols);
        return sim -> new ScenarioRun(sim, compiled, provider.start(sim, build, settings)).play();
    }

    /** The parts of the libfabric API that this build offers with its default settings; none if it is no fabric. */
    public static Set<Fabric.Feature> features(Provider provider, Build build) {
        return Capabilities.of(
                        provider, build, new ParsedArguments(provider.settings(), ImmutableMap.of(), Origin.GENERATED))
                .features();
    }
}
