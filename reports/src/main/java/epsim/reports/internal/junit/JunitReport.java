package epsim.reports.internal.junit;

import com.google.common.xml.XmlEscapers;
import epsim.formats.internal.text.Printable;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.text.TextReport;
import epsim.reports.internal.text.VerdictText;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One test case per scenario. An unexpected result is a failure, and an inconclusive one an error. */
public final class JunitReport {
    private JunitReport() {}

    public static String of(List<ScenarioResult> results) {
        return of(results, Subject::name);
    }

    /** One test case per release that was run. */
    public static String of(VersionsResult versions) {
        return of(versions.results(), subject -> subject.name() + " on " + subject.revision());
    }

    private static String of(List<ScenarioResult> results, Function<Subject, String> naming) {
        Duration total = results.stream().map(ScenarioResult::elapsed).reduce(Duration.ZERO, Duration::plus);
        String counts = attribute("tests", Integer.toString(results.size()))
                + attribute("failures", count(results, Status.UNEXPECTED))
                + attribute("errors", count(results, Status.INCONCLUSIVE))
                + time(total);
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + "<testsuites" + counts + ">\n"
                + "  <testsuite name=\"epsim\"" + counts + ">\n"
                + results.stream()
                        .map(result -> testCase(naming.apply(result.subject()), result))
                        .collect(Collectors.joining())
                + "  </testsuite>\n"
                + "</testsuites>\n";
    }

    private static String testCase(String name, ScenarioResult result) {
        Subject subject = result.subject();
        String element = switch (result.status()) {
            case AS_EXPECTED -> "system-out";
            case INCONCLUSIVE -> "error";
            default -> "failure";
        };
        String attributes =
                result.passed() ? "" : attribute("message", VerdictText.of(result)) + attribute("type", type(result));
        return "    <testcase" + attribute("name", name)
                + attribute("classname", subject.provider().isEmpty() ? "epsim" : "epsim." + subject.provider())
                + time(result.elapsed()) + ">\n"
                + "      <" + element + attributes + ">"
                + XmlEscapers.xmlContentEscaper().escape(TextReport.of(result))
                + "</" + element + ">\n"
                + "    </testcase>\n";
    }

    private static String type(ScenarioResult result) {
        return result.causes().stream()
                .filter(cause -> !cause.expected())
                .map(cause -> cause.example().finding().kind().keyword())
                .findFirst()
                .orElse(result.unmetExpectations().isEmpty() ? "inconclusive" : "unmet-expectation");
    }

    private static String count(List<ScenarioResult> results, Status status) {
        return Long.toString(
                results.stream().filter(result -> result.status() == status).count());
    }

    private static String time(Duration elapsed) {
        return attribute("time", String.format(Locale.ROOT, "%.3f", elapsed.toMillis() / 1000.0));
    }

    private static String attribute(String name, String value) {
        return " " + name + "=\"" + XmlEscapers.xmlAttributeEscaper().escape(Printable.of(value)) + "\"";
    }
}
