package epsim.explore.internal.replay;

import com.google.common.base.Stopwatch;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Makes one run again, with tracing. */
public record Replays(Workers workers, Archive archive) {

    public ScenarioResult seed(Target target, long seed) {
        Stopwatch clock = Stopwatch.createStarted();
        String what = "seed " + seed;
        Trace trace = workers.call(what, target, runner -> runner.trace(seed));
        return result(target, new Search.Replayed(what, trace), OptionalLong.of(seed), clock);
    }

    /** Follows the saved choices. If they no longer lead to the failure, it searches for that, and is inconclusive at best. */
    public ScenarioResult saved(Target target, SavedFailure saved, Path file) {
        Stopwatch clock = Stopwatch.createStarted();
        Replay replay = workers.call(file.toString(), target, runner -> runner.replay(saved.schedule()));
        Trace trace =
                replay instanceof Replay.Diverged diverged ? diverged.trace() : ((Replay.Followed) replay).trace();
        Optional<String> divergence = difference(replay, trace, saved.signature());
        Search.Replayed replayed = new Search.Replayed(file.toString(), trace);
        if (divergence.isPresent()) {
            SameFailureSearch search =
                    new SameFailureSearch(target, saved.schedule(), outcome -> shows(outcome, saved.signature()));
            Trace shown = search.run(workers).orElse(trace);
            replayed = new Search.Replayed(file.toString(), shown, divergence, Optional.of(search.summary()));
        }
        return result(target, replayed, OptionalLong.empty(), clock);
    }

    private static boolean shows(Outcome outcome, Finding.Signature saved) {
        return outcome.findings().stream().anyMatch(finding -> isSaved(finding, saved));
    }

    private static Optional<String> difference(Replay replay, Trace trace, Finding.Signature saved) {
        if (replay instanceof Replay.Diverged diverged) {
            return Optional.of("The run differs from the saved one at step "
                    + trace.outcome().steps() + " (choice " + diverged.choice() + "). Saved: " + diverged.expected()
                    + ". Now: " + diverged.found() + ".");
        }
        if (!shows(trace.outcome(), saved)) {
            return Optional.of("The run differs from the saved one at its last step, "
                    + trace.outcome().steps() + ": the same choices no longer give that " + Headline.of(saved)
                    + ".");
        }
        return Optional.empty();
    }

    /** A hang that was saved without its detail may have blamed any of the stuck threads. */
    private static boolean isSaved(Finding finding, Finding.Signature saved) {
        return saved.covers(finding.signature())
                || (finding.kind() == Finding.Kind.HANG
                        && finding.related().stream()
                                .anyMatch(other ->
                                        saved.equals(new Finding.Signature(Finding.Kind.HANG, other.stack()))));
    }

    private ScenarioResult result(Target target, Search.Replayed search, OptionalLong seed, Stopwatch clock) {
        Outcome outcome = search.trace().outcome();
        Tally tally = new Tally();
        tally.add(0, outcome, List.of());
        return new Explainer(workers, archive)
                .conclude(target, search, tally.counts(), TracedFailure.in(search.trace(), seed), clock.elapsed());
    }
}
