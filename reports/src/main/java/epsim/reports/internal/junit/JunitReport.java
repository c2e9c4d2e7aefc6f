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
import java.util.function.Function;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** One test case per scenario. An unexpected result is a failure, and an inconclusive one an error. */
public final class JunitReport {
    /** What XML forbids even in text that is {@link Printable}. */
    private static final CharMatcher NOT_IN_XML = CharMatcher.anyOf("\ufffe\uffff");

    private final XMLStreamWriter xml;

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

    private static String of(List<ScenarioResult> results, Function<Subject, String> naming) {
        StringWriter text = new StringWriter();
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).document(results, naming);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void document(List<ScenarioResult> results, Function<Subject, String> naming) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start(0, "testsuites");
        counts(results);
        start(1, "testsuite");
        attribute("name", "epsim");
        counts(results);
        for (ScenarioResult result : results) {
            testCase(naming.apply(result.subject()), result);
        }
        end(1);
        end(0);
        xml.close();
    }

    private void testCase(String name, ScenarioResult result) throws XMLStreamException {
        String provider = result.subject().provider();
        start(2, "testcase");
        attribute("name", name);
        attribute("classname", provider.isEmpty() ? "epsim" : "epsim." + provider);
        time(result.elapsed());
        if (result.gate().isPresent()) {
            standings(result);
        }
        String element = switch (result.status()) {
            case AS_EXPECTED -> "system-out";
            case INCONCLUSIVE -> "error";
            default -> "failure";
        };
        start(3, element);
        if (!result.passed()) {
            attribute("message", VerdictText.of(result));
            attribute("type", type(result));
        }
        xml.writeCharacters(NOT_IN_XML.replaceFrom(TextReport.of(result), '\ufffd'));
        xml.writeEndElement();
        end(2);
    }

    /** One property for each cause, whose name says whether it is new or known. */
    private void standings(ScenarioResult result) throws XMLStreamException {
        start(3, "properties");
        for (Cause cause : result.causes()) {
            start(4, "property");
            attribute("name", cause.isTolerated() ? "known" : "new");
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

    private void counts(List<ScenarioResult> results) throws XMLStreamException {
        List<Status> statuses = results.stream().map(ScenarioResult::status).toList();
        attribute("tests", Integer.toString(results.size()));
        attribute("failures", Integer.toString(Collections.frequency(statuses, Status.UNEXPECTED)));
        attribute("errors", Integer.toString(Collections.frequency(statuses, Status.INCONCLUSIVE)));
        time(results.stream().map(ScenarioResult::elapsed).reduce(Duration.ZERO, Duration::plus));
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
