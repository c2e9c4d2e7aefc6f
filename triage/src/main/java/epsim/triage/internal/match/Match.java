package epsim.triage.internal.match;

import epsim.triage.internal.logs.Incident;
import java.util.List;

/**
 * A known bug that a log points to.
 *
 * @param evidence at most one piece for each incident, the best first
 */
record Match(KnownBug bug, List<Resemblance> evidence) {
    Match {
        evidence = List.copyOf(evidence);
    }

    boolean isStrong() {
        return evidence.get(0).isStrong();
    }

    /** {@code strong} or {@code weak}. */
    String confidence() {
        return isStrong() ? "strong" : "weak";
    }

    /** The incidents that it is a strong match for. */
    List<Incident> explained() {
        return evidence.stream()
                .filter(Resemblance::isStrong)
                .map(Resemblance::incident)
                .toList();
    }
}
