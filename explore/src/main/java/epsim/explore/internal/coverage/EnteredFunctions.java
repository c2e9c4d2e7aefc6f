package epsim.explore.internal.coverage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The marks that {@link CoverageAgent} makes models leave. They are global, so they serve one sweep at a time. */
public final class EnteredFunctions {
    static final int MOST_FUNCTIONS = 1 << 14;

    private static final Map<String, Integer> NUMBERS = new ConcurrentHashMap<>();
    private static final boolean[] ENTERED = new boolean[MOST_FUNCTIONS];
    private static volatile boolean measured;

    private EnteredFunctions() {}

    /** Called on entry to a modelled function. It reads first, so that the cores do not fight over the cache line. */
    public static void enter(int number) {
        if (!ENTERED[number]) {
            ENTERED[number] = true;
        }
    }

    public static void reset() {
        Arrays.fill(ENTERED, false);
    }

    /** Those entered since {@link #reset}; absent if the agent is not at work. */
    public static Optional<Set<String>> names() {
        if (!measured || NUMBERS.size() > MOST_FUNCTIONS) {
            return Optional.empty();
        }
        return Optional.of(NUMBERS.entrySet().stream()
                .filter(function -> ENTERED[function.getValue()])
                .map(Map.Entry::getKey)
                .collect(ImmutableSet.toImmutableSet()));
    }

    static void startMeasuring() {
        measured = true;
    }

    static synchronized int numberOf(String function) {
        NUMBERS.putIfAbsent(function, NUMBERS.size());
        return requireNonNull(NUMBERS.get(function)) % MOST_FUNCTIONS;
    }
}
