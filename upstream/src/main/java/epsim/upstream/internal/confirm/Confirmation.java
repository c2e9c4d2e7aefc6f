package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Subject;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.library.RealRun;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the real library did with one scenario.
 *
 * @param causes the model's findings, grouped by the defect behind them
 * @param differences the library's failures that the model does not have
 * @param runs how many were made on the library
 * @param notes what could not be checked, a sentence each
 * @param source the C program that was run
 */
public record Confirmation(
        Subject subject,
        Library library,
        List<List<Checked>> causes,
        List<Sighting> differences,
        int runs,
        List<String> notes,
        String source,
        Duration elapsed) {
    /** A failure of the library, and the run that showed it. */
    public record Sighting(RealFailure failure, RealRun run) {}

    /**
     * A finding of the model, and the same failure on the library if that was seen.
     *
     * @param sought false if the search did not need it, since another finding stands for its cause
     */
    public record Checked(CountedFinding inModel, Optional<Sighting> real, boolean sought) {
        public Finding finding() {
            return inModel.finding();
        }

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

    /** Those that were seen or looked for. */
    public List<Checked> findingsTried() {
        return findings().stream()
                .filter(checked -> checked.sought() || checked.real().isPresent())
                .toList();
    }

    /** Each once, although it may be under several causes. */
    public List<Checked> findings() {
        Map<Finding.Signature, Checked> all = new LinkedHashMap<>();
        causes.stream()
                .flatMap(List::stream)
                .forEach(checked -> all.putIfAbsent(checked.finding().signature(), checked));
        return List.copyOf(all.values());
    }
}
