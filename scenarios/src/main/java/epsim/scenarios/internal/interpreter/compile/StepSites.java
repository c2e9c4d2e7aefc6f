package epsim.scenarios.internal.interpreter.compile;

import com.google.common.base.Suppliers;
import epsim.core.ScenarioStep;
import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.List;
import java.util.function.Supplier;

/** Says where a scenario's steps stand, for the findings in them. */
final class StepSites {
    private StepSites() {}

    /** It does no work until a finding asks. */
    static Supplier<ScenarioStep> of(Scenario scenario, Step step) {
        return Suppliers.memoize(() -> {
            Position position = scenario.origin().positionOf(step);
            int occurrence = scenario.origin().isGenerated() ? 0 : occurrence(scenario, step);
            return new ScenarioStep(textOf(step), occurrence, position.file(), position.line());
        });
    }

    /** Equal steps are what it tells apart, so it must compare references. */
    @SuppressWarnings("ReferenceEquality")
    private static int occurrence(Scenario scenario, Step step) {
        String text = textOf(step);
        return 1
                + (int) Steps.of(scenario).stream()
                        .takeWhile(earlier -> earlier != step)
                        .filter(earlier ->
                                earlier.kind() == step.kind() && textOf(earlier).equals(text))
                        .count();
    }

    private static String textOf(Step step) {
        return ScenarioWriter.write(step.withoutResult().withBodies(List.of()));
    }
}
