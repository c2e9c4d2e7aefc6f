package epsim.explore.internal.models.ownsteps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.TraceAction;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The runs of one scenario, seed by seed. */
final class Runs {
    private static final Providers PROVIDERS = Providers.load();

    private final String text;
    private final Runner runner;

    private Runs(String text) {
        this(text, Options.defaults());
    }

    private Runs(String text, Options options) {
        this.text = text;
        Scenario scenario = new ScenarioLoader(PROVIDERS).load("test.yaml", text);
        Provider provider = PROVIDERS.named(scenario.provider());
        Build build = PROVIDERS
                .catalogue(provider)
                .resolve(scenario.version(), scenario.withFixes(), scenario.withoutFixes())
                .build();
        runner = new Runner(Interpreter.program(scenario, provider, build), options.withMemory(scenario.memory()));
    }

    /** {@code lines} are the scenario's top-level keys besides {@code format} and {@code provider}. */
    static Runs of(String provider, String... lines) {
        return new Runs("format: 1\nprovider: " + provider + "\n" + String.join("\n", lines));
    }

    /** A bundled scenario with one piece of its text replaced, as a user would vary it. */
    static Runs varied(String name, String text, String replacement) {
        String original = new String(Bundled.bytes(name).orElseThrow(), UTF_8);
        assertThat(original).contains(text);
        return new Runs(original.replace(text, replacement));
    }

    Runs withRaces() {
        return new Runs(text, Options.defaults().withRaces(true));
    }

    Outcome first() {
        return runner.run(0);
    }

    Stream<Outcome> outcomes(int seeds) {
        return LongStream.range(0, seeds).mapToObj(runner::run);
    }

    Stream<Finding> findings(int seeds) {
        return outcomes(seeds).flatMap(outcome -> outcome.findings().stream());
    }

    void assertClean(int seeds) {
        assertThat(outcomes(seeds)).allMatch(Outcome::isClean);
    }

    /** The notes of the first run's story. */
    List<String> notes() {
        return runner.trace(0).entries().stream()
                .flatMap(entry ->
                        entry.action() instanceof TraceAction.Note note ? Stream.of(note.text()) : Stream.empty())
                .toList();
    }

    static List<String> functions(Finding finding) {
        return finding.stack().stream().map(Frame::function).toList();
    }
}
