package epsim.explore.internal.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import epsim.core.Options;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Damage that leaves a file valid makes a senseless application. That may be a finding, but never an exception. */
class ShuffledScenariosTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Overrides SHORT_RUNS = Overrides.of(Options.defaults().withStepLimit(2000));
    private static final int SEEDS = 40 * Integer.getInteger("epsim.depth", 1);

    @Test
    void aFileWithAStepLostRepeatedOrMovedIsRefusedOrRuns() {
        List<String> names = Bundled.names();
        int ran = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Recipe whole = new ScenarioFinder(PROVIDERS)
                    .bundled(names.get(random.nextInt(names.size())))
                    .orElseThrow();
            String text = shuffled(ScenarioWriter.write(whole.scenario()), random);
            Optional<ScenarioTarget> target = loaded(text);
            if (target.isPresent()) {
                assertThatCode(() -> target.get().newRunner().run(1)).as(text).doesNotThrowAnyException();
                ran++;
            }
        }
        assertThat(ran).isGreaterThan(SEEDS / 4);
    }

    private static Optional<ScenarioTarget> loaded(String text) {
        try {
            return Optional.of(new ScenarioTarget(
                    new Recipe("app", "", new ScenarioLoader(PROVIDERS).load("app.yaml", text), SHORT_RUNS),
                    PROVIDERS));
        } catch (ScenarioException refused) {
            return Optional.empty();
        }
    }

    /** Puts one step before another, and then removes the first, the second or neither. */
    private static String shuffled(String text, Random random) {
        List<String> lines = new ArrayList<>(
                text.lines().takeWhile(line -> !line.equals("expect:")).toList());
        int[] steps = IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).matches(" *- .*[^:]"))
                .toArray();
        int from = steps[random.nextInt(steps.length)];
        int to = steps[random.nextInt(steps.length)];
        String copy = lines.get(to).replaceFirst("-.*", "") + lines.get(from).strip();
        int removed = random.nextInt(3);
        if (removed < 2) {
            lines.set(removed == 0 ? from : to, "");
        }
        lines.add(to, copy);
        return String.join("\n", lines);
    }
}
