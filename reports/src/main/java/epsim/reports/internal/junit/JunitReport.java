package epsim.reports.internal.junit;

import com.google.common.base.CharMatcher;
import epsim.formats.internal.text.Printable;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.text.TextReport;
import epsim.reports.internal.text.VerdictText;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** One test case per scenario. An unexpected result is a failure, and an inconclusive one an error. */
public final class JunitReport {
    /** What XML forbids even in text that is {@link Printable}. */
    private static final CharMatcher NOT_IN_XML = CharMatcher.anyOf("\ufffe\uffff");

    private final XMLStreamWriter xml;

    /**
     * One result. Its {@code verdict} and {@code type} are only written if it did not pass.
     *
     * @param gated its causes, if they are told apart as known and new
     */
    public record TestCase(
            String name,
            String provider,
            Duration elapsed,
            Status status,
            String verdict,
            String type,
            String text,
            Optional<List<Cause>> gated) {}

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String of(List<ScenarioResult> results) {
        return of(results, Subject::name);
    }

    /** One test case per release that was run. */
    public static String of(VersionsResult versions) {
        return of(versions.results(), subject -> subject.name() + " on " + subject.revision());
    }

    /** The report of a command whose result is no {@link ScenarioResult}. */
    public static String of(TestCase test) {
        return write(List.of(test));
    }

    private static String of(List<ScenarioResult> results, Function<Subject, String> naming) {
        return write(results.stream()
                .map(result -> new TestCase(
                        naming.apply(result.subject()),
                        result.subject().provider(),
                        result.elapsed(),
                        result.status(),
                        VerdictText.of(result),
                        type(result),
                        TextReport.of(result),
                        result.gate().map(unused -> result.causes())))
                .toList());
    }

    private static String write(List<TestCase> tests) {
        StringWriter text = new StringWriter();
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).document(tests);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void document(List<TestCase> tests) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start(0, "testsuites");
        counts(tests);
        start(1, "testsuite");
        attribute("name", "epsim");
        counts(tests);
        for (TestCase test : tests) {
            testCase(test);
        }
        end(1);
        end(0);
        xml.close();
    }

    private void testCase(TestCase test) throws XMLStreamException {
        start(2, "testcase");
        attribute("name", test.name());
        attribute("classname", test.provider().isEmpty() ? "epsim" : "epsim." + test.provider());
        time(test.elapsed());
        if (test.gated().isPresent()) {
            standings(test.gated().get());
        }
        String element = switch (test.status()) {
            case AS_EXPECTED -> "system-out";
            case INCONCLUSIVE -> "error";
            default -> "failure";
        };
        start(3, element);
        if (test.status() != Status.AS_EXPECTED) {
            attribute("message", test.verdict());
            attribute("type", test.type());
        }
        xml.writeCharacters(NOT_IN_XML.replaceFrom(test.text(), '\ufffd'));
        xml.writeEndElement();
        end(2);
    }

    /** One property for each cause, whose name says whether it is new, known or undecided. */
    private void standings(List<Cause> causes) throws XMLStreamException {
        start(3, "properties");
        for (Cause cause : causes) {
            start(4, "property");
            attribute("name", cause.isTolerated() ? "known" : cause.isSurprise() ? "new" : "undecided");
            attribute("value", cause.headline());
            xml.writeEndElement();
        }
        end(3);
    }

    private static String type(ScenarioResult result) {
        return result.surprises().stream()
                .map(cause -> cause.example().finding().kind().keyword())
                .findFirst()
                .orElse(result.unmetExpectations().isEmpty() ? "inconclusive" : "unmet-expectation");
    }

    private void counts(List<TestCase> tests) throws XMLStreamException {
        List<Status> statuses = tests.stream().map(TestCase::status).toList();
        attribute("tests", Integer.toString(tests.size()));
        attribute("failures", Integer.toString(Collections.frequency(statuses, Status.UNEXPECTED)));
        attribute("errors", Integer.toString(Collections.frequency(statuses, Status.INCONCLUSIVE)));
        time(tests.stream().map(TestCase::elapsed).reduce(Duration.ZERO, Duration::plus));
    }

    private void time(Duration elapsed) throws XMLStreamException {
        attribute("time", String.format(Locale.ROOT, "%.3f", elapsed.toMillis() / 1000.0));
    }

    /** The writer lets control characters through, and a reader would turn a newline here into a space. */
    private void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, NOT_IN_XML.replaceFrom(Printable.of(value), '\ufffd'));
    }

    private void start(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void end(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }
}
