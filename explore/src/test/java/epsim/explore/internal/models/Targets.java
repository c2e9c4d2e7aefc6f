package epsim.explore.internal.models;

import epsim.core.Options;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;

/** Scenarios that a test writes out. */
final class Targets {
    static final Providers PROVIDERS = Providers.load();

    private Targets() {}

    /** {@code rest} is the file after its {@code format} and {@code provider}. */
    static ScenarioTarget of(String provider, String rest, Options options) {
        String text = "format: 1\nprovider: " + provider + "\n" + rest;
        return new ScenarioTarget(
                new Recipe("app", "", new ScenarioLoader(PROVIDERS).load("app.yaml", text), Overrides.of(options)),
                PROVIDERS);
    }
}
