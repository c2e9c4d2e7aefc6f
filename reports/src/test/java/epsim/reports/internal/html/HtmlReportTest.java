package epsim.reports.internal.html;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.reports.internal.story.Failures;
import java.util.List;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    @Test
    void refersToNothingOutsideItself() {
        String page = HtmlReport.ofScenarios(List.of(Results.sweep("close", Failures.useAfterFree())));
        assertThat(page)
                .contains("default-src 'none'")
                .doesNotContain("{{")
                .doesNotContainPattern("(src|href)=\"(?!data:)|url\\(|@import");
    }

    @Test
    void keepsANameFromEndingTheDataOrFillingAPlaceholder() {
        String page = HtmlReport.ofScenarios(List.of(Results.sweep("</script><!-- {{style}} $1")));
        assertThat(page).contains("\\u003c/script>\\u003c!-- {{style}} $1").doesNotContain("<!--");
    }
}
