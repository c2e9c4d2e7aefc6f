package epsim.explore.internal.models.efa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.story.Story;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EfaStoryTest {
    @Test
    void tellsTheWholeChainOfTheShrunkUseAfterFreeInFortyLines() {
        assumeTrue(Runner.hasContinuations(), "the search needs continuations");
        Providers providers = Providers.load();
        ScenarioTarget target = new ScenarioTarget(new ScenarioFinder(providers).one("efa-close-minimal"), providers);
        Runner runner = new Runner(target.program(), target.options());
        long seed = LongStream.rangeClosed(1, target.seeds())
                .filter(one -> isUseAfterFree(runner.run(one)))
                .findFirst()
                .orElseThrow();

        List<String> story = Story.brief(runner.shrink(runner.schedule(seed), EfaStoryTest::isUseAfterFree, 50)
                .orElseThrow());

        assertThat(story).hasSizeLessThanOrEqualTo(40).allMatch(line -> line.length() <= 120);
        assertThat(String.join("\n", story))
                .contains("FAULT: remote")
                .containsSubsequence(
                        "into ope_longcts_send_list",
                        "its pointers go stale",
                        "ope_pool in ofi_bufpool_region_free",
                        "USE-AFTER-FREE")
                .containsSubsequence("fi_close", "AGAIN", "BROKEN INVARIANT");
    }

    private static boolean isUseAfterFree(Outcome outcome) {
        return outcome.findings().stream().anyMatch(finding -> finding.kind() == Finding.Kind.USE_AFTER_FREE);
    }
}
