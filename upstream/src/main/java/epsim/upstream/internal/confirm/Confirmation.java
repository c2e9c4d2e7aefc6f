package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Subject;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.library.RealRun;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What the real library did with one scenario.
 *
 * @param model what the model did with it
 * @param causes the model's findings, grouped by the defect behind them
 * @param differences the library's failures that the model does not have
 * @param runs how many were made on the library
 * @param notes what could not be checked, a sentence each
 * @param source the C program that was run
 */
public record Confirmation(
        Subject subject,
        Library library,
        ScenarioResult model,
        List<List<Checked>> causes,
        List<Sighting> differences,
        int runs,
        List<String> notes,
        String source,
        Duration elapsed) {
    /** A failure of the library, and the run that showed it. */
    public record Sighting(RealFailure failure, RealRun run) {}

    /** A finding of the model, and the same failure on the library if that was seen. */
    public record Checked(Finding finding, Optional<Sighting> real) {
        public Verdict verdict() {
            return real.isPresent() ? Verdict.CONFIRMED : Verdict.NOT_REPRODUCED;
        }
    }

    public Verdict verdict() {
        if (!causes.isEmpty() && confirmedCauses() == causes.size()) {
            return Verdict.CONFIRMED;
        }
        if (!differences.isEmpty()) {
            return Verdict.DIFFERS;
        }
        return causes.isEmpty() ? Verdict.CLEAN : Verdict.NOT_REPRODUCED;
    }

    public long confirmedCauses() {
        return causes.stream()
                .filter(cause ->
                        cause.stream().anyMatch(checked -> checked.real().isPresent()))
                .count();
    }

    /** Each once, although it may be under several causes. */
    public List<Checked> findings() {
        return causes.stream().flatMap(List::stream).distinct().toList();
    }
}
