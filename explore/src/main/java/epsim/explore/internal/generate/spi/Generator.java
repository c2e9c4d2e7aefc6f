package epsim.explore.internal.generate.spi;

import epsim.explore.internal.generate.choices.Choices;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import java.util.Optional;

/** Writes the legal applications of one family of APIs. Several Java threads use one generator at once. */
public interface Generator {
    /**
     * Sets the peers, setup, threads, teardown and faults of {@code application}; its provider, version and settings
     * are the caller's business.
     *
     * <p>Whatever the choices, the application keeps its API's rules and waits only for what must come. It depends on
     * the choices alone, and lower choices give a simpler one, so that it can be shrunk through them. Failures other
     * than hangs are shrunk further by deleting steps, which relies on a breach of the rules being found as misuse.
     */
    void generate(Choices choices, ScenarioBuilder application);

    /** Whether what is left of an application keeps those rules whose breach no run would report as misuse. */
    default boolean keepsUnwatchedRules(Scenario reduced) {
        return true;
    }

    /** Finds the generator for a build. */
    @FunctionalInterface
    interface Family {
        /** Empty if this provider does not offer the family's calls. */
        Optional<Generator> generatorFor(Provider provider, Build build);
    }
}
