package epsim.explore.internal.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.ScenarioStep;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.json.JsonReport;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.recipe.Overrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HuntTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final HuntTarget TARGET = new HuntTarget("efa", Overrides.NONE.withVersion("2.4.0"), PROVIDERS);

    /** The first seed of the first application that deadlocks because its enable fails, which 2.5.0 mends. */
    private static final long DEADLOCKING = LongStream.iterate(1, seed -> seed + 16)
            .limit(2_000)
            .filter(seed ->
                    TARGET
                            .runnerOf(TARGET.applicationOf(seed).application())
                            .run(HuntTarget.runSeedOf(seed))
                            .findings()
                            .stream()
                            .anyMatch(finding -> finding.kind() == Finding.Kind.DEADLOCK
                                    && finding.stack().stream()
                                            .anyMatch(frame -> frame.function().equals("fi_enable"))))
            .findFirst()
            .orElseThrow();

    @TempDir
    Path folder;

    @Test
    void aFailureIsSavedAsAMinimalScenarioThatRunFindsItIn() throws IOException {
        HuntResult hunted = hunt(folder, 1, 1);

        HuntResult.Failure failure = hunted.all().findFirst().orElseThrow();
        MinimalFailure minimal = failure.saved().minimal();
        assertThat(hunted.result().status()).isEqualTo(Status.UNEXPECTED);
        assertThat(failure.runsToFirst()).isEqualTo(1);
        assertThat(Steps.of(minimal.scenario()))
                .as("a domain, a CQ and an endpoint")
                .hasSize(3);
        assertThat(minimal.remedy().describe()).contains("failed-enable-keeps-lock");
        assertThat(failure.saved().replayFile().orElseThrow()).exists();

        String file = failure.saved().scenarioFile().orElseThrow().toString();
        ScenarioTarget saved = new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(file), PROVIDERS);
        assertThat(Sweeps.firstHit(Workers.of(1), saved, Budget.of(saved.seeds()), minimal.place()::isIn))
                .isPresent();
        assertThat(hunted.toText()).contains(file);
        ScenarioStep step = minimal.finding().step().orElseThrow();
        assertThat(step.file()).isEqualTo(file);
        assertThat(Files.readAllLines(Path.of(file)).get(step.line() - 1)).contains("- endpoint: ");
        assertThat(step.identity()).as("generated names identify nothing").isEmpty();
    }

    @Test
    void theResultDoesNotDependOnTheJobs() {
        assertThat(json(hunt(folder, 20, 2)))
                .isEqualTo(json(hunt(folder, 20, 1)))
                .contains("\"applications\": 2");
    }

    @Test
    void aScenarioThatCannotBeSavedIsPrinted() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("out");
        FailureWriter writer = new FailureWriter(TARGET, Archive.in(blocked));

        HuntResult hunted = new Hunt(TARGET, Workers.of(1), writer).run(budget(1));

        assertThat(writer.archive().problem()).isPresent();
        assertThat(hunted.toText()).contains("not saved", "format: 1\n", "qp-start-fails");
    }

    private static HuntResult hunt(Path out, long seeds, int jobs) {
        return new Hunt(TARGET, Workers.of(jobs), new FailureWriter(TARGET, Archive.in(out))).run(budget(seeds));
    }

    private static Budget budget(long seeds) {
        return Budget.from(DEADLOCKING, seeds);
    }

    private static String json(HuntResult hunted) {
        return hunted.addTo(JsonReport.of(List.of(hunted.result()))).toJson();
    }
}
