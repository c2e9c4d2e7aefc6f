package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSortedMap;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Explaining;
import epsim.reports.internal.result.Gate;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.SearchWithFixes;
import epsim.reports.internal.result.Standing;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.story.Failures;
import epsim.reports.internal.text.VersionsText;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The top of the page says what the terminal says. */
@Tag("deep")
class OutcomesIT extends ChromiumFixture {
    private final Trace crash = Failures.useAfterFree();
    private final Trace spin = Failures.spin();

    @Test
    void countsEachKindOnAReleaseAsTheTerminalDoes() throws IOException {
        List<CountedFinding> findings = List.of(
                Results.counted(crash, 12), Results.counted(spin, 15), Results.counted(Failures.closeDuringPoll(), 8));
        VersionsResult.Row row =
                VersionsResult.Row.of("1.1", Results.ofCauses(new Cause(findings, Results.FIX, false)), List.of());
        VersionsResult versions = new VersionsResult(Subject.named("close"), List.of(row), List.of());
        browser.open(HtmlReport.ofVersions(versions));
        assertThat(browser.texts(".total")).containsExactly("15 spin", "20 use-after-free");
        assertThat(VersionsText.of(versions))
                .contains(browser.text(".effort") + ": " + String.join(", ", browser.texts(".total")));
        assertThat(browser.texts(".kind").get(1)).contains("20 use-after-free, 12 of them in ");
    }

    @Test
    void listsEveryOutcomeUnderItsOwnLabelWithTheCommonestFirst() throws IOException {
        List<CountedFinding> findings = List.of(
                Results.withStack(crash, 1, "remove", "release", "close", "fi_close"),
                Results.withStack(crash, 2, "remove", "release", "close", "drain", "fi_cq_read"),
                Results.withStack(crash, 3, "remove", "release", "close", "drain", "fi_send"),
                Results.withStack(crash, 40, "remove", "release", "close"));
        browser.open(Results.ofCauses(new Cause(findings, Results.FIX, false)));
        String start = "use-after-free in remove < release < close";
        assertThat(browser.texts(".cause li"))
                .containsExactly(
                        "40" + start,
                        "3" + start + " < drain < fi_send",
                        "2" + start + " < drain < fi_cq_read",
                        "1" + start + " < fi_close");
        assertThat(browser.element(".cause li:last-child").isDisplayed()).isTrue();
    }

    @Test
    void tellsKnownFromNew() throws IOException {
        Cause known = new Cause(List.of(Results.counted(crash, 9)), Results.FIX, false, Standing.KNOWN_BUG, false);
        Cause fresh = new Cause(List.of(Results.counted(spin, 2)), Results.FIX, false, Standing.NEW, true);
        Counts second = new Counts(100, 2, 0, ImmutableSortedMap.of());
        Optional<Gate> gate = Optional.of(new Gate(Optional.of(new SearchWithFixes(List.of("unlink-once"), second))));
        browser.open(HtmlReport.ofScenarios(List.of(
                Results.ofCauses(fresh, known).with(gate),
                Results.ofCauses(known).with(gate))));
        assertThat(browser.texts(".verdict")).containsExactly("failed", "nothing new");
        assertThat(browser.texts(".standing")).containsExactly("new", "known bug", "known bug");
        assertThat(browser.text(".scenario"))
                .contains("Causes: 1 known, 1 new.", "100 more runs", "only in the runs with the missing fixes");
        browser.click("button.run");
        assertThat(browser.text("#origin")).isEqualTo("close, cause 1 (new)");
    }

    @Test
    void theBadgeIsTheVerdictsOwnWordForAnExpectedCauseBesideAKnownOne() throws IOException {
        browser.open(Results.ofCauses(
                new Cause(List.of(Results.counted(crash, 9)), Results.FIX, true, Standing.EXPECTED, false),
                new Cause(List.of(Results.counted(spin, 2)), Results.FIX, false, Standing.ALLOWED, false)));
        assertThat(browser.text(".remark")).startsWithIgnoringCase(browser.text(".verdict") + ": ");
    }

    @Test
    void saysWhatThereWasNoTimeFor() throws IOException {
        Cause open = new Cause(List.of(Results.counted(crash, 9)), Results.FIX, false, Standing.UNDECIDED, false);
        browser.open(Results.ofCauses(open).with(new Explaining(Duration.ZERO, List.of("a spin"))));
        assertThat(browser.texts(".verdict, .standing")).containsExactly("inconclusive", "undecided");
        assertThat(browser.texts(".remark")).contains("Expected, and not seen in the time: a spin.");
    }

    @Test
    void namesAShardAndGivesTheBadgeOfTheLastLine() throws IOException {
        Search shard = new Search.Sweep(0, 100, Optional.of(new Search.Shard(2, 4)), Search.Ending.ALL_SEEDS);
        browser.open(new ScenarioResult(
                Subject.named("close"),
                shard,
                new Counts(25, 0, 3, ImmutableSortedMap.of()),
                List.of(),
                List.of("a spin"),
                Optional.empty(),
                Duration.ZERO));
        assertThat(browser.text(".verdict")).isEqualTo("failed");
        assertThat(browser.text(".scenario")).contains("shard 2/4: 22 clean, 3 inconclusive", "FAILED", "one shard");
    }

    @Test
    void mentionsTheBrokenInvariantOfACleanRun() throws IOException {
        browser.open(Results.replay(Failures.harmlessDamage()));
        assertThat(browser.text(".scenario")).contains("no finding, but it broke an invariant: unlinks");
        assertThat(browser.text(SELECTED)).startsWith("BROKEN INVARIANT");
        browser.open(Results.replay(Failures.relocked()));
        assertThat(browser.text(".scenario")).doesNotContain("invariant");
    }
}
