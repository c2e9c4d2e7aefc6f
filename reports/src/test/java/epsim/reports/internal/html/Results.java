package epsim.reports.internal.html;

import com.google.common.collect.ImmutableSortedMap;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Attachment;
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
    static final String REPLAY_COMMAND = "epsim replay close --seed 1";
    private static final Search SWEEP = new Search.Sweep(0, 100, Optional.empty(), Search.Ending.ALL_SEEDS);

    private Results() {}

    /** A sweep of 100 runs, in which each trace stands for a cause that came 7 times. */
    static ScenarioResult sweep(String name, Trace... failures) {
        return of(name, SWEEP, failures);
    }

    static ScenarioResult of(String name, Search search, Trace... failures) {
        return result(
                name,
                search,
                Arrays.stream(failures)
                        .map(trace -> new Cause(List.of(counted(trace, 7)), FIX, false))
                        .toList());
    }

    static ScenarioResult ofCauses(Cause... causes) {
        return result("close", SWEEP, List.of(causes));
    }

    static ScenarioResult replay(Trace withoutFinding) {
        return of("calm", new Search.Replayed("seed 3", withoutFinding));
    }

    static CountedFinding counted(Trace trace, long count, Attachment... attachments) {
        return counted(trace.outcome().findings().get(0), trace, count, attachments);
    }

    static CountedFinding counted(Finding finding, Trace trace, long count, Attachment... attachments) {
        return new CountedFinding(
                finding,
                Optional.empty(),
                count,
                OptionalLong.of(1),
                trace,
                Optional.empty(),
                REPLAY_COMMAND,
                List.of(attachments),
                Optional.empty());
    }

    /** A use-after-free in these functions, innermost first. */
    static CountedFinding withStack(Trace trace, long count, String... functions) {
        List<Frame> stack = Arrays.stream(functions)
                .map(function -> new Frame(function, "ep.c"))
                .toList();
        return counted(
                new Finding(
                        Finding.Kind.USE_AFTER_FREE,
                        "read",
                        "main",
                        stack,
                        Optional.empty(),
                        Optional.empty(),
                        List.of()),
                trace,
                count);
    }

    private static ScenarioResult result(String name, Search search, List<Cause> causes) {
        Counts counts = new Counts(100, causes.stream().mapToLong(Cause::count).sum(), 0, ImmutableSortedMap.of());
        return new ScenarioResult(
                Subject.named(name), search, counts, causes, List.of(), Optional.empty(), Duration.ZERO);
    }
}
