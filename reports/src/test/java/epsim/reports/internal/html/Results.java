package epsim.reports.internal.html;

import com.google.common.collect.ImmutableSortedMap;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Results to make pages of. */
final class Results {
    static final Remedy FIX = new Remedy.Fixed(
            List.of(new Remedy.Fix("unlink-once", Optional.of("abc1234"), "Unlinks once", List.of("1.2"))), 100);
    private static final Search SWEEP = new Search.Sweep(0, 100, Optional.empty(), Search.Ending.ALL_SEEDS);

    private Results() {}

    /** A sweep of 100 runs, in which each trace stands for a cause that came 7 times. */
    static ScenarioResult sweep(String name, Trace... failures) {
        return of(name, SWEEP, failures);
    }

    static ScenarioResult of(String name, Search search, Trace... failures) {
        List<Cause> causes = Arrays.stream(failures)
                .map(trace -> new CountedFinding(
                        trace.outcome().findings().get(0),
                        trace.outcome().brokenInvariant(),
                        7,
                        OptionalLong.of(1),
                        trace,
                        Optional.empty(),
                        "epsim replay " + name))
                .map(finding -> new Cause(List.of(finding), FIX, false))
                .toList();
        Counts counts = new Counts(100, 7L * failures.length, 0, ImmutableSortedMap.of());
        return new ScenarioResult(
                Subject.named(name), search, counts, causes, List.of(), Optional.empty(), Duration.ZERO);
    }
}
