package epsim.upstream.internal.record.history;

import epsim.formats.internal.text.Words;
import epsim.scenarios.internal.language.Result;
import epsim.upstream.internal.record.log.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a scenario does not show of its program, counted. */
public final class Omissions {
    private final Map<String, Long> unmodelled = new TreeMap<>();
    private final Map<String, Long> failedCalls = new TreeMap<>();
    private final Map<String, Long> errors = new TreeMap<>();

    void unmodelled(String call, long count) {
        unmodelled.merge(call, count, Long::sum);
    }

    void failed(Entry call) {
        failedCalls.merge(failureOf(call), 1L, Long::sum);
    }

    /** For a call that each selection comes across again. */
    public void failedOnce(Entry call) {
        failedCalls.putIfAbsent(failureOf(call), 1L);
    }

    private static String failureOf(Entry call) {
        return call.name() + " with " + Result.spell(call.result());
    }

    void error(Entry found) {
        errors.merge(found.result() < 0 ? Result.spell(found.result()) : "FI_SHUTDOWN", 1L, Long::sum);
    }

    /** A sentence for each kind that has any. */
    public List<String> sentences() {
        return Stream.of(
                        sentence("Not modelled, and left out: ", unmodelled, "."),
                        sentence("Calls that failed, and are left out: ", failedCalls, "."),
                        sentence("The program read these errors: ", errors, ". To have errors here too, add a fault."))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> sentence(String start, Map<String, Long> counts, String end) {
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(counts.entrySet().stream()
                        .map(it -> it.getKey()
                                + (it.getValue() > 1 ? " (" + Words.count(it.getValue(), "time") + ")" : ""))
                        .collect(Collectors.joining(", ", start, end)));
    }
}
