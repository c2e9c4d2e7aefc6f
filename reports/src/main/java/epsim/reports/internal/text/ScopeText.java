package epsim.reports.internal.text;

import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** How the runs differed from a real application on the real library. */
public final class ScopeText {
    private static final int MOST_NAMED = 8;

    private ScopeText() {}

    /** The sentences that go before a verdict. A failure needs none, and nor does the replay of one run. */
    public static List<String> of(ScenarioResult result) {
        if (result.status() == Status.UNEXPECTED || result.search() instanceof Search.Replayed) {
            return List.of();
        }
        List<String> sentences = new ArrayList<>();
        departures(result.subject()).ifPresent(sentences::add);
        List<String> closed = result.counts().closedForApplication().asList();
        if (!closed.isEmpty()) {
            sentences.add("The application left " + Words.some(closed, MOST_NAMED) + " open. epsim closed "
                    + (closed.size() == 1 ? "it" : "them") + " at the end, so that is reported as no leak.");
        }
        return sentences;
    }

    public static Optional<String> departures(Subject subject) {
        return Optional.of(subject.departures())
                .filter(all -> !all.isEmpty())
                .map(all -> all.stream()
                        .map(each -> each.setting() + " is " + each.value() + " (really " + each.real() + ")")
                        .collect(Collectors.joining(", ", "Settings that differ from the real thing: ", ".")));
    }
}
