package epsim.bench.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.io.IOException;

/** The scenarios and files that the sections read. */
final class Inputs {
    /** The bundled scenario that stands for real work. */
    static final String FLAGSHIP = "efa-close-many-endpoints";

    private static final Providers PROVIDERS = Providers.load();

    private Inputs() {}

    static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(Inputs.class, name), UTF_8);
    }

    static ScenarioTarget bundled(String name) {
        return new ScenarioTarget(new ScenarioFinder(PROVIDERS).bundled(name).orElseThrow(), PROVIDERS);
    }

    static ScenarioTarget scenario(String name, String text) {
        Recipe recipe = new Recipe(name, name, new ScenarioLoader(PROVIDERS).load(name, text), Overrides.NONE);
        return new ScenarioTarget(recipe, PROVIDERS);
    }
}
