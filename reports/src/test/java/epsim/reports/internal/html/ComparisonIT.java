package epsim.reports.internal.html;

import static epsim.reports.internal.html.Browser.SELECTED;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.reports.internal.result.Comparison;
import epsim.reports.internal.result.StackPair;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.story.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The page of {@code confirm}. */
@Tag("deep")
class ComparisonIT extends ChromiumFixture {
    private static final StackPair NONE = new StackPair(List.of(), List.of());

    @Test
    void showsTheRealStackBesideTheModelsWithWhatTheLibrarySawFirst() throws IOException {
        Comparison.Failure missed = new Comparison.Failure(
                "spin",
                "not-reproduced",
                Optional.of(Results.counted(Failures.spin(), 1)),
                Optional.empty(),
                new StackPair(List.of("progress"), List.of()),
                NONE);
        Comparison.Failure confirmed = new Comparison.Failure(
                "use-after-free",
                "confirmed",
                Optional.of(Results.counted(Failures.useAfterFree(), 1)),
                Optional.of("Invalid <b>read"),
                new StackPair(List.of("inlined", "ep_close"), List.of("unmodelled", "ep_close")),
                new StackPair(List.of("pool_free"), List.of("pool_free")));
        Comparison.Failure other = new Comparison.Failure(
                "leak, only on the library",
                "differs",
                Optional.empty(),
                Optional.of("24 bytes are lost"),
                new StackPair(List.of(), List.of("ep_open")),
                NONE);
        open("confirmed", missed, confirmed, other);

        assertThat(browser.texts(".verdict")).containsExactly("confirmed", "confirmed", "differs", "not-reproduced");
        assertThat(browser.texts(".real-message"))
                .containsExactly(
                        "The library: Invalid <b>read",
                        "The library: 24 bytes are lost",
                        "The library was not seen to fail in this way.");
        assertThat(browser.texts(".stack-pair td:first-child"))
                .containsExactly("inlined", "", "ep_close", "pool_free", "", "progress");
        assertThat(browser.texts(".stack-pair td:last-child"))
                .containsExactly("", "unmodelled", "ep_close", "pool_free", "ep_open", "");
        assertThat(browser.texts(".shared td:last-child")).containsExactly("ep_close", "pool_free");
        assertThat(browser.isInSight(".shared td:last-child")).isTrue();
        assertThat(browser.texts("button.run")).hasSize(2);

        browser.click("button.run");
        assertThat(browser.text("#origin")).isEqualTo("close in the model (confirmed)");
        assertThat(browser.text(SELECTED)).startsWith("USE-AFTER-FREE");
    }

    @Test
    void namesTheLibraryWhenNeitherFails() throws IOException {
        open("clean");
        assertThat(browser.text(".scenario"))
                .contains("clean", "Library: libfabric 1.2", "A note.")
                .doesNotContain("stacks");
        assertThat(browser.element("#viewer").isDisplayed()).isFalse();
    }

    private void open(String verdict, Comparison.Failure... failures) throws IOException {
        browser.open(HtmlReport.ofComparison(new Comparison(
                Subject.named("close"), "libfabric 1.2", verdict, List.of("A note."), List.of(failures))));
    }
}
