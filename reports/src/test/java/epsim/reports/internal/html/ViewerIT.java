package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.ScenarioStep;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.story.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The viewer fits its window, and draws only what the run did. */
@Tag("deep")
class ViewerIT extends ChromiumFixture {
    private static final String DETAILS_SCROLL = "document.getElementById('state').scrollTop";

    @Test
    void keepsTheChosenRowAndTheDrawingInSightAtEachSize() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree(), Failures.spin(), Failures.deadlock()));
        for (int width : List.of(1366, 1000, 800, 520)) {
            browser.resize(width, 650);
            browser.navigate().refresh();
            browser.click("#views [value=outcomes]");
            browser.click("button.run");
            browser.await("the row at " + width, () -> browser.isInSight(SELECTED));
            assertThat(browser.isInSight(".node.head")).as("at %d", width).isTrue();
            assertThat(browser.number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(width);
        }
    }

    @Test
    void scrollsTheDetailsByKeyAndStartsEachFailureAtTheirTop() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree(), Failures.longList(40)));
        browser.click("#moment");
        browser.press(Keys.END);
        browser.await("the last stack", () -> browser.isInSight(".stack:last-child div:last-child"));
        assertThat(browser.number(DETAILS_SCROLL)).isPositive();
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
        browser.click(".cause + .cause button.run");
        assertThat(browser.number(DETAILS_SCROLL)).isZero();
    }

    @Test
    void letsTheTextOfARowBeSelectedAndSaysWhatIsLeftOut() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree()));
        WebElement text = browser.element(".row:nth-child(5) .text");
        int half = text.getSize().width / 2;
        browser.actions()
                .moveToElement(text, 1 - half, 0)
                .clickAndHold()
                .moveToElement(text, half - 1, 0)
                .release()
                .perform();
        assertThat(browser.evaluate("getSelection().toString()")).isEqualTo(text.getText());

        int told = browser.number("Number(document.getElementById('position').max) + 1");
        String note = browser.text("#left-out");
        browser.click("#everything");
        int all = browser.number("Number(document.getElementById('position').max) + 1");
        assertThat(note).startsWith(told + " rows shown. \"Everything\" has " + (all - told) + " more");
        assertThat(browser.text("#left-out")).isEqualTo(all + " rows shown.");
    }

    @Test
    void keepsTheTitlesOfTwentyThreadsApart() throws IOException {
        browser.open(Results.sweep("crowd", Failures.useAfterFree("a", 20, 1)));
        browser.click("#everything");
        assertThat(browser.texts("#lane-titles .lane span")).hasSize(24).contains("bystander[19]");
        assertThat(browser.evaluate("""
                [...document.querySelectorAll("#lane-titles .lane span")]
                  .map((title) => title.getBoundingClientRect())
                  .every((box, lane, all) => (lane === 0 || box.left >= all[lane - 1].right - 0.5)
                    && box.top >= document.getElementById("lane-titles").getBoundingClientRect().top)""")).isEqualTo(true);
    }

    @Test
    void breaksTheBarOfALockThatWasReleasedBetweenTwoRows() throws IOException {
        browser.open(Results.replay(Failures.relocked()));
        assertThat(browser.texts(".row:has(.holding) .text")).containsExactly("first()", "second()", "third()");
        assertThat(browser.texts(".row:has(.released) .text")).containsExactly("first()");
        assertThat(browser.texts(".row:has(.taken) .text")).containsExactly("second()");
    }

    @Test
    void offersABrokenInvariantForTheCrashAndNotForARaceInTheSameRun() throws IOException {
        Trace trace = Failures.raceAndCrash();
        List<Finding> findings = trace.outcome().findings();
        browser.open(Results.ofCauses(
                new Cause(List.of(Results.counted(findings.get(0), trace, 1)), Results.FIX, false),
                new Cause(List.of(Results.counted(findings.get(findings.size() - 1), trace, 1)), Results.FIX, false)));
        assertThat(browser.text("#FAILURE")).startsWith("Data-race");
        assertThat(browser.element("#BROKEN_INVARIANT").isEnabled()).isFalse();
        assertThat(browser.texts(".invariant")).isEmpty();
        browser.click(".cause + .cause button.run");
        browser.click("#BROKEN_INVARIANT");
        assertThat(browser.text(SELECTED)).startsWith("BROKEN INVARIANT");
    }

    @Test
    void namesTheButtonForTheKindOfFailure() throws IOException {
        browser.open(Results.sweep("close", Failures.leak(), Failures.spin()));
        assertThat(browser.text("#failure-name")).isEqualTo("Leak");
        browser.click(".cause + .cause button.run");
        assertThat(browser.text("#failure-name")).isEqualTo("Spin");
    }

    @Test
    void showsTheScenariosLineOfACallAndOfWhatHappensInIt() throws IOException {
        Trace clean = Failures.clean(List.of("main"), "work()");
        ScenarioStep step = new ScenarioStep("close: <ep>", 1, "app.yaml", 12);
        List<Trace.Entry> entries = List.of(
                new Trace.Entry(1, "main", new TraceAction.Call("fi_close(ep)", Optional.of(step)), List.of()),
                new Trace.Entry(1, "main", new TraceAction.Note("flushes"), List.of()),
                new Trace.Entry(2, "main", new TraceAction.Call("exit()", Optional.empty()), List.of()));
        browser.open(Results.replay(new Trace(clean.outcome(), clean.schedule(), entries)));
        assertThat(browser.texts(".row .line")).containsExactly("line 12");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.text("#moment")).contains("flushes", "app.yaml:12: close: <ep>");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.texts(".source")).isEmpty();
    }

    @Test
    void opensTheFailureForAnAddressThatNamesNothing() throws IOException {
        browser.open(Results.sweep("close", Failures.useAfterFree()));
        String page = browser.address();
        for (String place : List.of("#failure=9", "#failure=1&step=x&level=<b>", "#%")) {
            browser.follow(page + place);
            assertThat(browser.text(SELECTED)).as(place).startsWith("USE-AFTER-FREE");
        }
    }
}
