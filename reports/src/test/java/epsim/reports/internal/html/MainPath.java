package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.reports.internal.result.Attachment;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.story.Failures;
import java.io.IOException;
import java.util.List;
import org.openqa.selenium.Keys;

/** What a maintainer does with a page that was sent to them, in any browser. */
final class MainPath {
    private static final Attachment SAVED = new Attachment(
            Attachment.Kind.SAVED_FAILURE, "close.json", "{\n\t\"é\": \"</script>\"\r\n}\n", "epsim replay close.json");
    private static final Attachment SCENARIO = new Attachment(
            Attachment.Kind.MINIMAL_SCENARIO,
            "close.yaml",
            "format: 1\n",
            "epsim run close.yaml --model-path '<b>two  spaces $(and) '\\''quotes'");

    private MainPath() {}

    static void walk(Browser browser) throws IOException {
        CountedFinding crash = Results.counted(Failures.useAfterFree(), 7, SAVED, SCENARIO);
        browser.open(Results.ofCauses(
                new Cause(List.of(crash), Results.FIX, false),
                new Cause(List.of(Results.counted(Failures.spin(), 3)), Results.FIX, false)));
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
        assertThat(browser.isInSight(SELECTED)).isTrue();
        assertThat(browser.text("#origin")).isEqualTo("close, cause 1");
        takeTheFilesAndACommand(browser);
        goBackAndForth(browser);
    }

    private static void takeTheFilesAndACommand(Browser browser) throws IOException {
        assertThat(browser.texts(".command"))
                .containsExactly(SAVED.command(), SCENARIO.command(), Results.REPLAY_COMMAND);
        assertThat(browser.text(".seed")).isEqualTo("Seed 1");
        assertThat(browser.download(".saved-failure", SAVED.name())).isEqualTo(SAVED.content());
        assertThat(browser.download(".minimal-scenario", SCENARIO.name())).isEqualTo(SCENARIO.content());
        browser.click(".minimal-scenario ~ .copy");
        browser.await("the copy", () -> browser.texts(".copy").contains("Copied"));
        assertThat(browser.clipboard()).isEqualTo(SCENARIO.command());
    }

    private static void goBackAndForth(Browser browser) {
        browser.click("#FREE");
        browser.click(".cause + .cause button.run");
        assertThat(browser.text("#FAILURE")).startsWith("Spin");
        browser.press("3", Keys.ARROW_LEFT, Keys.ARROW_LEFT);
        String moment = browser.text("#moment");
        browser.click("#theme");
        String background = browser.element("body").getCssValue("background-color");
        browser.awaitAddressOfChosenRow();

        browser.navigate().refresh();
        assertThat(browser.text("#moment")).isEqualTo(moment);
        assertThat(browser.texts("#levels [aria-pressed=true]")).containsExactly("Everything 3");
        assertThat(browser.element("body").getCssValue("background-color")).isEqualTo(background);

        String link = browser.address();
        browser.navigate().back();
        browser.await("the failure before", () -> browser.text("#origin").endsWith("cause 1"));
        assertThat(browser.text(SELECTED)).isEqualTo("free b.ops in ep_close");

        browser.follow(link);
        assertThat(browser.text("#origin")).endsWith("cause 2");
        assertThat(browser.text("#moment")).isEqualTo(moment);
        assertThat(browser.isInSight(SELECTED)).isTrue();
    }
}
