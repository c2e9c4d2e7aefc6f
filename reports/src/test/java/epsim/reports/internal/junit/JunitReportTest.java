package epsim.reports.internal.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSortedMap;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class JunitReportTest {
    @Test
    void aUsersTextStaysText() throws Exception {
        ScenarioResult result = new ScenarioResult(
                Subject.named("<a b=\"'&\">]]>\n\t\0\uffff\ud800 \ud83d\ude00"),
                new Search.Sweep(0, 100, Optional.empty(), Search.Ending.ALL_SEEDS),
                new Counts(100, 0, 0, ImmutableSortedMap.of()),
                List.of(),
                List.of(),
                Optional.empty(),
                Duration.ZERO);

        Element testCase = (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(JunitReport.of(List.of(result)).getBytes(UTF_8)))
                .getElementsByTagName("testcase")
                .item(0);

        String shown = "<a b=\"'&\">]]>\\x0a\\x09\\x00\ufffd\\ud800 \ud83d\ude00";
        assertThat(testCase.getAttribute("name")).isEqualTo(shown);
        assertThat(testCase.getTextContent()).contains(shown);
    }
}
