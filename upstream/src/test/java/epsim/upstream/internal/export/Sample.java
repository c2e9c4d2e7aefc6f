package epsim.upstream.internal.export;

import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.generate.fabric.FabricGenerator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Domain;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.ArrayList;
import java.util.List;

/**
 * The generator's first applications for one release.
 *
 * @param skipped how many more it made on the way, which that release would not start
 */
record Sample(List<ScenarioTarget> applications, int skipped) {
    static Sample generate(String provider, String release, int size) {
        ScenarioTarget blank = Applications.blank(provider, Overrides.NONE.withVersion(release), Targets.PROVIDERS);
        Applications generator = new Applications(blank, FabricGenerator.predictable(blank.provider(), blank.build()));
        List<ScenarioTarget> applications = new ArrayList<>();
        int seed = 0;
        while (applications.size() < size) {
            Scenario application =
                    generator.generate(RecordedChoices.random(seed++)).application();
            if (release.startsWith("1.") || !usesRetiredThreading(application)) {
                applications.add(Targets.target(application));
            }
        }
        return new Sample(applications, seed - size);
    }

    /** From 2.0 {@code fi_getinfo}, which has no model, refuses two threading levels. */
    private static boolean usesRetiredThreading(Scenario application) {
        return Steps.of(application).stream()
                .flatMap(step -> step.all(Keys.THREADING).stream())
                .anyMatch(level -> level == Domain.Threading.FID || level == Domain.Threading.ENDPOINT);
    }
}
