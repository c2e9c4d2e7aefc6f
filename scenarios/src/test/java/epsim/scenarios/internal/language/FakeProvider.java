package epsim.scenarios.internal.language;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.util.List;

/** A small, correct provider for the language's own tests. Its settings can make it careless or narrow. */
public final class FakeProvider implements Provider {
    public static final Providers ALONE = Providers.of(new FakeProvider());

    /** Loads a scenario for this provider; its text starts on line 3. */
    public static Scenario load(String body) {
        return new ScenarioLoader(ALONE).load("app.yaml", "format: 1\nprovider: fake\n" + body);
    }

    @Override
    public String name() {
        return "fake";
    }

    @Override
    public String description() {
        return "A provider for tests";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.withDefault(
                        "endpoints", new Parameter.OneOf(List.of("both", "msg", "unknown")), "both", "Its types."),
                Parameter.withDefault(
                        "refuses", new Parameter.Flag(), "true", "Whether a close can give EBUSY, and a wait blocks."),
                Parameter.withDefault("depth", new Parameter.Count(1, 100), "100", "Sends in flight."));
    }

    @Override
    public List<OwnStep> steps() {
        return List.of(
                new OwnStep(
                        "make",
                        "Makes a widget, unless an allocation fails.",
                        List.of(Parameter.required("name", new Parameter.Defines("widget"), "Its name."))),
                new OwnStep(
                        "poke",
                        "Notes a widget's name.",
                        List.of(
                                Parameter.required("widget", new Parameter.Uses("widget"), "The widget."),
                                Parameter.withDefault("error", new Parameter.Count(0, 999), "0", "What it fails with."),
                                Parameter.optional("after", new Parameter.Uses("thread"), "Waits for it first."))));
    }

    @Override
    public List<String> faultPoints() {
        return List.of(FakeEndpoint.ENABLE_FAILS);
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new FakeFabric(sim, settings);
    }
}
