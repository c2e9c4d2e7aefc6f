package epsim.explore.internal.generate;

import com.google.common.collect.ImmutableList;
import epsim.core.Program;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.generate.fabric.FabricGenerator;
import epsim.explore.internal.generate.spi.Generator;
import epsim.explore.internal.generate.ucp.UcpGenerator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.formats.internal.files.BadInputException;
import epsim.models.Build;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The legal applications of one build of one provider. */
public final class Applications {
    /** How often a setting leaves its default. */
    private static final int SETTING_PERCENT = 25;

    /** The families of APIs that applications can be generated for. */
    private static final ImmutableList<Generator.Family> FAMILIES =
            ImmutableList.of(FabricGenerator::of, UcpGenerator::of);

    private final ScenarioTarget blank;
    private final Generator generator;
    /** By setting: the values to try beside its default. */
    private final Map<String, List<String>> otherSettings = new LinkedHashMap<>();

    /** {@code blank} is a scenario with no steps, which says what the applications run on. */
    public Applications(ScenarioTarget blank, Generator generator) {
        this.blank = blank;
        this.generator = generator;
        for (Parameter setting : blank.provider().settings()) {
            otherSettings.put(
                    setting.name(),
                    alternatives(setting).stream()
                            .filter(value -> !setting.defaultValue().equals(Optional.of(value)))
                            .distinct()
                            .toList());
        }
    }

    /** Throws {@link BadInputException} if no generator knows the provider's API, and what the catalogue throws. */
    public static Applications of(String provider, Overrides overrides, Providers providers) {
        ScenarioTarget blank = blank(provider, overrides, providers);
        return new Applications(
                blank,
                generatorFor(blank.provider(), blank.build())
                        .orElseThrow(() -> new BadInputException("no applications can be generated for "
                                + blank.provider().name() + ", which offers neither libfabric's endpoints nor UCP's."
                                + " Write a scenario with its own steps, and use 'run' or 'prove'.")));
    }

    /** A scenario with no steps, on the build that the overrides choose. */
    public static ScenarioTarget blank(String provider, Overrides overrides, Providers providers) {
        String name = providers.named(provider).name();
        return new ScenarioTarget(
                new Recipe("hunt-" + name, "", Scenario.builder(name).build(), overrides), providers);
    }

    public ScenarioTarget blank() {
        return blank;
    }

    public Generator generator() {
        return generator;
    }

    /** The application of these choices. It names its version and fixes, so it needs no options to be run. */
    public Generated generate(RecordedChoices choices) {
        ScenarioBuilder application = blank.resolved().toBuilder().settings(settings(choices));
        generator.generate(choices, application);
        return new Generated(application.build(), choices.answers());
    }

    /** Throws {@link ScenarioException} if the application is not valid. */
    public Program program(Scenario application) {
        return Interpreter.program(application, blank.provider(), blank.build());
    }

    private static Optional<Generator> generatorFor(Provider provider, Build build) {
        return FAMILIES.stream()
                .flatMap(family -> family.generatorFor(provider, build).stream())
                .findFirst();
    }

    private Map<String, String> settings(Choices choices) {
        Map<String, String> settings = new LinkedHashMap<>();
        otherSettings.forEach((name, others) -> {
            if (!others.isEmpty() && choices.chance(SETTING_PERCENT)) {
                settings.put(name, choices.pick(others));
            }
        });
        return settings;
    }

    /** Low limits are reached with little traffic. Sizes stay, since the applications vary their messages instead. */
    private static List<String> alternatives(Parameter setting) {
        if (setting.type() instanceof Parameter.Flag) {
            return List.of("false", "true");
        }
        if (setting.type() instanceof Parameter.OneOf choice) {
            return choice.words();
        }
        if (setting.type() instanceof Parameter.Count count) {
            return LongStream.rangeClosed(count.min(), Math.min(count.min() + 2, count.max()))
                    .mapToObj(Long::toString)
                    .toList();
        }
        return List.of();
    }
}
