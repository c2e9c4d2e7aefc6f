package epsim.triage.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.explore.internal.target.ScenarioTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BugIndexTest {
    private static final String REGENERATE = "epsim.regenerate";
    private static final Path FILE = Path.of("src/main/resources" + BugIndex.RESOURCE);

    /** A short look for variants that the index lacks. The sweep that makes it is never shorter. */
    private static final int SEEDS_TO_CHECK = 20;

    /** The index takes more than a scenario's own budget, which is only enough for what it expects. */
    private static final int BUDGETS_TO_BUILD = 2;

    @Test
    void isWhatTheSimulatorGives() throws IOException {
        BugIndex stored = Boolean.getBoolean(REGENERATE) ? regenerate() : BugIndex.bundled();

        BugIndex current = IndexBuilder.build(
                target -> LongStream.concat(LongStream.rangeClosed(1, SEEDS_TO_CHECK), storedSeeds(stored, target)));

        assertThat(current.toJson())
                .as("The index is stale. Run: mvn test -pl scenarios -am -D%s=true", REGENERATE)
                .isEqualTo(stored.toJson());
        assertThat(current.bugs()).isNotEmpty();
    }

    private static BugIndex regenerate() throws IOException {
        BugIndex index = IndexBuilder.build(
                target -> LongStream.rangeClosed(1, BUDGETS_TO_BUILD * Math.max(SEEDS_TO_CHECK, target.seeds())));
        Files.writeString(FILE, index.toJson());
        return index;
    }

    private static LongStream storedSeeds(BugIndex index, ScenarioTarget target) {
        return index.bugs().stream()
                .flatMap(bug -> bug.failures().stream())
                .filter(failure -> failure.scenario().equals(target.recipe().name()))
                .mapToLong(KnownFailure::seed);
    }
}
