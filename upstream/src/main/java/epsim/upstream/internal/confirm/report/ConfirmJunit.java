package epsim.upstream.internal.confirm.report;

import epsim.formats.internal.text.Words;
import epsim.reports.internal.junit.JunitReport;
import epsim.upstream.internal.confirm.Confirmation;
import java.util.Optional;

/** The report for CI: one test case, which passes if the library and the model agree. */
public final class ConfirmJunit {
    private ConfirmJunit() {}

    public static String of(Confirmation result) {
        return JunitReport.of(new JunitReport.TestCase(
                result.subject().name() + " on " + result.library().name() + " "
                        + result.library().version(),
                result.subject().provider(),
                result.elapsed(),
                result.verdict().status(),
                ConfirmText.verdict(result),
                Words.keyword(result.verdict()),
                ConfirmText.of(result),
                Optional.empty()));
    }
}
