package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.trace.Trace;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.story.Evidence;
import epsim.reports.internal.story.Failures;
import epsim.reports.internal.story.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A long run is on the page whole, and a longer one as an excerpt that says so. */
@Tag("deep")
class LongRunIT extends ChromiumFixture {
    @Test
    void drawsOnlyTheRowsInSightOfALongRun() throws IOException {
        Trace trace = Failures.useAfterFree("a", 24, 25_000);
        assertThat(trace.outcome().steps()).isGreaterThan(50_000);
        browser.open(Results.sweep("long", trace));
        browser.click("#everything");
        assertThat(Integer.parseInt(browser.element("#position").getDomProperty("max")))
                .isGreaterThan(50_000);
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
        assertThat(browser.texts(".row")).hasSizeBetween(5, 60);
        assertThat(browser.texts("#lane-titles .lane")).hasSize(28);

        assertThat(browser.text("#left-out")).endsWith("rows shown.");

        browser.press(Keys.HOME);
        assertThat(browser.texts(".row .step").get(0)).isIn("0", "1");
        browser.click("#position");
        assertThat(browser.text(SELECTED)).containsAnyOf("poll(cq)", "domain_lock");
        browser.press("c");
        assertThat(browser.texts(".node.freed.hit .name")).containsExactly("b.op[0]");
    }

    @Test
    void anExcerptCountsWhatItLacksAndDrawsTheFailureAsTheWholeRunDoes() throws IOException {
        Trace trace = Failures.useAfterFree("a", 2, 8_000);
        browser.open(Results.sweep("whole", trace));
        List<String> whole = landmarks();
        assertThat(whole).anyMatch(state -> state.contains("holding domain_lock") && state.contains("FREED at step"));

        // Ten runs leave each too small a share of the page.
        Trace[] traces = new Trace[10];
        Arrays.fill(traces, Failures.spin());
        traces[0] = trace;
        browser.open(Results.sweep("cut", traces));
        assertThat(landmarks()).isEqualTo(whole);

        browser.click("#everything");
        int shown = browser.number("Number(document.getElementById('position').max)");
        String lacking = Words.count(Rows.of(Evidence.in(trace)).size() - shown, "row");
        assertThat(shown).isLessThan(5_000);
        assertThat(browser.text("#left-out"))
                .contains(Words.count(shown, "row") + " shown", lacking + " are not on the page");
    }

    @Test
    void marksTheGapInAnExcerptAndKeepsALockAcrossIt() throws IOException {
        browser.open(Results.replay(Failures.longUnderALock(70_000)));
        browser.click("#everything");
        browser.evaluate("(document.getElementById('lanes').scrollTop = 22 * 995)");
        browser.await("the gap", () -> browser.texts(".row.Gap").size() == 1);
        assertThat(browser.text(".row.Gap .text")).matches("\\(20[\\d,]+ rows not on this page\\)");
        browser.click(".row.Gap + .row");
        assertThat(browser.text("#moment")).contains("holding outer");
        assertThat(browser.texts(".row .lane:not(.holding), .row .lane.taken")).isEmpty();
    }

    /** What the details say at each landmark, but for the lists and pools that have no part in the failure. */
    private List<String> landmarks() {
        return Stream.of("a", "f", "i", "c")
                .map(key -> {
                    browser.press(key);
                    return String.join("\n", browser.texts("#moment, .list, .pool, #stacks"));
                })
                .toList();
    }
}
