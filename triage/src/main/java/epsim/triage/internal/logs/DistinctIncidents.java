package epsim.triage.internal.logs;

import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps the distinct incidents of a log in bounded memory. When there are too many it keeps the first and the last,
 * since the cause tends to be at the start and the death at the end.
 */
final class DistinctIncidents {
    /** For each of the two ends, in frames. */
    static final int CAPACITY = 50_000;

    private record Key(Optional<Symptom> symptom, List<LoggedStack.Role> roles, List<List<String>> functions) {}

    private final Map<Key, Incident> first = new LinkedHashMap<>();
    private final Map<Key, Incident> last = new LinkedHashMap<>();
    private int firstFrames;
    private int lastFrames;
    private long omitted;

    void add(Incident incident) {
        Key key = new Key(
                incident.symptom(),
                incident.stacks().stream().map(LoggedStack::role).toList(),
                incident.stacks().stream().map(LoggedStack::functions).toList());
        if (first.containsKey(key) || last.containsKey(key)) {
            (first.containsKey(key) ? first : last).merge(key, incident, DistinctIncidents::repeated);
        } else if (firstFrames < CAPACITY) {
            first.put(key, incident);
            firstFrames += frames(incident);
        } else {
            last.put(key, incident);
            lastFrames += frames(incident);
            for (Iterator<Incident> oldest = last.values().iterator(); lastFrames > CAPACITY; oldest.remove()) {
                Incident dropped = oldest.next();
                lastFrames -= frames(dropped);
                omitted += dropped.times();
            }
        }
    }

    CrashLog toLog(Remarks remarks) {
        return new CrashLog(
                Stream.concat(first.values().stream(), last.values().stream())
                        .sorted(Comparator.comparingLong(Incident::line))
                        .toList(),
                omitted,
                remarks);
    }

    private static Incident repeated(Incident one, Incident other) {
        Incident earlier = one.line() <= other.line() ? one : other;
        return new Incident(earlier.symptom(), earlier.stacks(), one.times() + other.times());
    }

    private static int frames(Incident incident) {
        return incident.stacks().stream()
                .mapToInt(stack -> stack.functions().size())
                .sum();
    }
}
