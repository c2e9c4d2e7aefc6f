package epsim.reports.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSortedMap;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextReportTest {
    @Test
    void aCauseWithTwentyVariantsStaysShort() {
        List<CountedFinding> variants = IntStream.range(0, 20)
                .mapToObj(index -> finding(
                        Finding.Kind.USE_AFTER_FREE, frames("place_" + index, "progress", "fi_close"), 100 - index))
                .toList();

        String report = TextReport.of(result(variants));

        assertThat(report)
                .contains("place_7", "1,038  in 12 more places", "and 19 other ways to fail")
                .doesNotContain("place_8");
        assertThat(report.lines())
                .hasSizeLessThan(45)
                .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
    }

    @Test
    void aRecursionIsFolded() {
        List<Frame> stack = new ArrayList<>();
        Collections.nCopies(400, frames("free", "get_tls")).forEach(stack::addAll);
        stack.addAll(frames("main"));

        assertThat(TextReport.of(result(List.of(finding(Finding.Kind.STACK_OVERFLOW, stack, 1)))))
                .contains("""
                              #0  free     a.c
                              #1  get_tls  a.c
                              ... this cycle of 2 frames comes 400 times
                              #800 main     a.c
                        """);
    }

    private static List<Frame> frames(String... functions) {
        return Stream.of(functions).map(function -> new Frame(function, "a.c")).toList();
    }

    private static CountedFinding finding(Finding.Kind kind, List<Frame> stack, int count) {
        Finding finding =
                new Finding(kind, "words ".repeat(30), "main", stack, Optional.empty(), Optional.empty(), List.of());
        Trace trace = new Trace(
                new Outcome(List.of(finding), Optional.empty(), Optional.empty(), false, 1, 0),
                new Schedule(Options.Memory.ASAN, Options.Switching.LOCKS, List.of()),
                List.of());
        return new CountedFinding(
                finding, Optional.empty(), count, OptionalLong.of(count), trace, Optional.empty(), "epsim replay");
    }

    private static ScenarioResult result(List<CountedFinding> findings) {
        return new ScenarioResult(
                Subject.named("many"),
                new Search.Sweep(1, 20_001, Optional.empty(), Search.Ending.ALL_SEEDS),
                new Counts(20_000, 1_810, 0, ImmutableSortedMap.of()),
                List.of(new Cause(findings, new Remedy.NoneCatalogued(), false)),
                List.of(),
                Optional.empty(),
                Duration.ZERO);
    }
}
