package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.story.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Uses the page as a reader does. */
class HtmlReportIT extends ChromiumFixture {
    @Test
    void aReaderTakesTheFilesAndSharesAPlace() throws IOException {
        MainPath.walk(browser);
    }

    @Test
    void stepsFromASoundListToTheCrash() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree()));
        browser.click("#ALLOCATION");
        assertThat(browser.text(SELECTED)).isEqualTo("allocate b.ops in ep_open");

        stepTo("link b.op[0]");
        assertThat(browser.texts(".node .name")).containsExactly("dom.sends", "a.op[0]", "b.op[0]");
        assertThat(browser.texts(".pointer.sound")).hasSize(6);
        assertThat(browser.texts(".list figcaption p")).isEmpty();
        assertThat(browser.text("#moment")).contains("holding domain_lock");

        stepTo("unlink a.op[0]");
        assertThat(browser.texts(".node.unlinked .name")).containsExactly("a.op[0]");
        assertThat(browser.texts("p.stale")).anyMatch(text -> text.startsWith("a.op[0].next still points to b.op[0]"));
        assertThat(browser.texts(".dangling")).isEmpty();

        stepTo("USE-AFTER-FREE");
        assertThat(browser.texts(".node.freed.hit .name")).containsExactly("b.op[0]");
        assertThat(browser.texts("p.dangling")).contains("sends.next points to b.op[0], which is freed");
        assertThat(browser.texts(".pool.freed code")).containsExactly("b.ops");
        assertThat(browser.texts(".stack figcaption")).hasSize(3);
    }

    @Test
    void reachesEachLandmarkInOneClickAndTurnsTheDrawingBack() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree()));
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
        browser.click("#BROKEN_INVARIANT");
        assertThat(browser.text(SELECTED)).startsWith("BROKEN INVARIANT");
        browser.click("#FREE");
        assertThat(browser.text(SELECTED)).isEqualTo("free b.ops in ep_close");
        assertThat(browser.texts(".pool.freed")).hasSize(1);
        browser.press(Keys.ARROW_LEFT);
        assertThat(browser.texts(".pool.freed")).isEmpty();
        browser.click("#FAILURE");
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
    }

    @Test
    void listsCausesAndShowsLocksAndSwitchesInLanes() throws IOException {
        browser.open(Results.sweep("locks", Failures.spin(), Failures.deadlock()));
        assertThat(browser.text(".scenario")).contains("86 clean, 14 failed", "Cause 2", "unlink-once");
        assertThat(browser.texts("p.stale")).contains("ep.op[1].next points to itself, so a walk never ends");
        browser.click(".cause + .cause button.run");
        assertThat(browser.texts("#lane-titles .lane")).containsExactlyInAnyOrder("closer", "poller");
        assertThat(browser.texts(".row.Failed .lane.holding")).hasSize(2);
        assertThat(browser.texts(".row.Preempted .switch")).isNotEmpty();
        assertThat(browser.element("#FREE").isEnabled()).isFalse();
    }

    @Test
    void sharesABoxAmongTheSoundNodesOfALongList() throws IOException {
        browser.open(Results.sweep("crowd", Failures.longList(40)));
        assertThat(browser.texts(".node .name"))
                .containsExactly("dom.sends", "39 more nodes", "other[39].op[0]", "a.op[0]", "b.op[0]");
        assertThat(browser.texts(".others .pool")).isEmpty();
        browser.click(".others summary");
        assertThat(browser.text(".others")).contains("other[0].ops", "15 more are not drawn");
    }

    @Test
    void showsMarkupInNamesAsText() throws IOException {
        String name = "</script><img src=x>'\"&lt;{{script}}";
        browser.open(Results.sweep(name + "\u202e", Failures.useAfterFree(name, 0, 1)));
        assertThat(browser.text("h1")).isEqualTo(name + "\\u202e");
        assertThat(browser.texts(".row .text")).contains("close(" + name + ")");
        assertThat(browser.texts(".node title")).anyMatch(text -> text.startsWith(name));
        assertThat(browser.texts("img")).isEmpty();
    }

    @Test
    void showsReleasesAndOpensTheirRuns() throws IOException {
        List<VersionsResult.Row> rows = List.of(
                VersionsResult.Row.notCovered("1.0"),
                VersionsResult.Row.of("1.1", Results.sweep("close", Failures.spin()), List.of()),
                VersionsResult.Row.of("1.2", Results.sweep("close"), List.of("The spin is gone.")));
        VersionsResult.Failure spin = new VersionsResult.Failure("spin", List.of("1.1"), Results.FIX, List.of("1.2"));
        browser.open(HtmlReport.ofVersions(new VersionsResult(Subject.named("close"), rows, List.of(spin))));
        assertThat(browser.texts("td:nth-child(2)")).containsExactly("not covered", "failed", "clean");
        assertThat(browser.text(".scenario"))
                .contains("The spin is gone.", "First release without it: 1.2.", "runs of a model");
        browser.click("td button.run");
        assertThat(browser.text("#origin")).isEqualTo("close on 1.1");
        assertThat(browser.text(SELECTED)).startsWith("SPIN");
    }

    @Test
    void statesTheScopeOfAProofInLightAndDark() throws IOException {
        browser.open(Results.of("close", new Search.Proof(List.of("this scenario", "this model"), Optional.empty())));
        assertThat(browser.text(".scenario")).contains("proved", "Scope: this scenario; this model.");
        assertThat(browser.element("#viewer").isDisplayed()).isFalse();
        String before = browser.element("body").getCssValue("background-color");
        browser.click("#theme");
        assertThat(browser.element("body").getCssValue("background-color")).isNotEqualTo(before);
    }

    @Test
    void stepsThroughAReplayThatDidNotFail() throws IOException {
        Trace trace = Failures.clean(List.of("first", "second"), "work()");
        browser.open(Results.replay(trace));
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.text("#moment")).contains("second", "work()");
    }

    private void stepTo(String beginning) {
        for (int presses = 0; presses < 40 && !browser.text(".statement").startsWith(beginning); presses++) {
            browser.press(Keys.ARROW_RIGHT);
        }
        assertThat(browser.text(SELECTED)).startsWith(beginning);
    }
}
