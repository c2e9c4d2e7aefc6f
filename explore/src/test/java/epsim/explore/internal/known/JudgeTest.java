package epsim.explore.internal.known;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import epsim.core.internal.Runner;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JudgeTest {
    /** The runs near this one lose the crash once the fix has added its steps. */
    private static final long SEED = 1415;

    @Test
    void aFixThatOnlyShiftsTheScheduleOfARareFailureDoesNotRemoveIt() throws IOException {
        Providers providers = Providers.load();
        Scenario application = new ScenarioLoader(providers)
                .load("rare-crash", Resources.toString(Resources.getResource(getClass(), "rare-crash.yaml"), UTF_8));
        ScenarioTarget target =
                new ScenarioTarget(new Recipe("rare-crash", "", application, Overrides.NONE), providers);
        Runner runner = new Runner(target.program(), target.options());
        FailureMode crash = FailureMode.in(runner.run(SEED), List.of()).get(0);
        List<Fix> unrelated = target.allMissingFixes().stream()
                .filter(fix -> fix.id().equals("close-unlinks-peers"))
                .toList();

        assertThat(unrelated).hasSize(1);
        assertThat(new Judge(Workers.of(1), target, target.options(), unrelated)
                        .removes(runner, new Judge.Suspect(crash, application, SEED)))
                .isFalse();
    }
}
