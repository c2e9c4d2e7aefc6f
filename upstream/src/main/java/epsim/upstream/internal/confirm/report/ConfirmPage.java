package epsim.upstream.internal.confirm.report;

import epsim.core.Finding;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.html.HtmlReport;
import epsim.reports.internal.result.Comparison;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.StackPair;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.Verdict;
import epsim.upstream.internal.library.RealFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report as a page: the real stacks beside the model's, and a run of the model for each of its findings. */
public final class ConfirmPage {
    private ConfirmPage() {}

    public static String of(Confirmation result) {
        return HtmlReport.ofComparison(new Comparison(
                result.subject(),
                ConfirmText.library(result.library()),
                Words.keyword(result.verdict()),
                Stream.concat(Stream.of(ConfirmText.verdict(result)), ConfirmText.notes(result).stream())
                        .toList(),
                Stream.concat(
                                result.findingsTried().stream().map(ConfirmPage::finding),
                                result.differences().stream()
                                        .map(Sighting::failure)
                                        .map(ConfirmPage::difference))
                        .toList()));
    }

    private static Comparison.Failure finding(Checked checked) {
        Finding finding = checked.finding();
        Optional<RealFailure> real = checked.real().map(Sighting::failure);
        return new Comparison.Failure(
                Headline.of(finding.signature()),
                Words.keyword(checked.verdict()),
                Optional.of(checked.inModel()),
                real.map(RealFailure::message),
                new StackPair(
                        ConfirmText.names(finding.stack()),
                        real.map(RealFailure::stack).orElse(List.of())),
                new StackPair(
                        finding.freedAt()
                                .map(site -> ConfirmText.names(site.stack()))
                                .orElse(List.of()),
                        real.map(RealFailure::freedAt).orElse(List.of())));
    }

    private static Comparison.Failure difference(RealFailure real) {
        return new Comparison.Failure(
                real.kind().keyword() + ", only on the library",
                Words.keyword(Verdict.DIFFERS),
                Optional.empty(),
                Optional.of(real.message()),
                new StackPair(List.of(), real.stack()),
                new StackPair(List.of(), real.freedAt()));
    }
}
