package epsim.scenarios.internal.triage;

import java.util.List;

/**
 * A known bug that a log points to.
 *
 * @param evidence at most one piece for each incident, the best first
 */
public record Match(KnownBug bug, List<Evidence> evidence) {
    public Match {
        evidence = List.copyOf(evidence);
    }

    public boolean isStrong() {
        return evidence.get(0).isStrong();
    }

    /** {@code strong} or {@code weak}. */
    public String confidence() {
        return isStrong() ? "strong" : "weak";
    }
}
