package epsim.upstream.internal.export;

import epsim.core.Options;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scenarios on the real models. */
final class Targets {
    static final Providers PROVIDERS = Providers.load();

    private Targets() {}

    static ScenarioTarget load(String text) {
        return target(new ScenarioLoader(PROVIDERS).load("app.yaml", text));
    }

    static ScenarioTarget target(Scenario scenario) {
        return new ScenarioTarget(new Recipe("app", "", scenario, Overrides.NONE), PROVIDERS);
    }

    static ScenarioTarget withSettings(ScenarioTarget target, Map<String, String> settings) {
        Overrides overrides = new Overrides(
                Optional.empty(),
                Optional.empty(),
                List.of(),
                List.of(),
                settings,
                Optional.empty(),
                Options.defaults());
        return target.with(overrides);
    }

    static ScenarioTarget bundled(String name) {
        return new ScenarioTarget(new ScenarioFinder(PROVIDERS).bundled(name).orElseThrow(), PROVIDERS);
    }
}
