package epsim.scenarios.internal.interpreter;

import epsim.core.Program;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Scenario;

/** Turns scenarios into programs. */
@SuppressWarnings("DoNotCallSuggester")
public final class Interpreter {
    private Interpreter() {}

    /**
     * The program that plays {@code scenario}. Several Java threads may run it at once.
     *
     * @throws ScenarioException if the scenario is not valid, or needs something that this build does not offer
     */
    public static Program program(Scenario scenario, Provider provider, Build build) {
        throw new UnsupportedOperationException();
    }
}
