package epsim.upstream.internal.library;

import java.util.List;

/**
 * One run on the real library.
 *
 * @param log all that the program and its checker printed
 * @param failures the first error, or else each leak
 * @param passed whether it reached its end with nothing wrong. One that was cut short has neither passed nor failed
 */
public record RealRun(String plan, Watch watch, String log, List<RealFailure> failures, boolean passed) {
    public RealRun {
        failures = List.copyOf(failures);
    }

    public boolean wasCutShort() {
        return !passed && failures.isEmpty();
    }

    /** How far it strayed from the plan: a point for each move that came late, and another if it never came. */
    public long deviation() {
        return log.lines()
                .filter(line -> line.startsWith("steering: puts off ") || line.startsWith("steering: cannot follow "))
                .count();
    }

    /** Whether the library made every move of the plan, polls apart. */
    public boolean followedPlan() {
        return !log.contains("steering: cannot follow ");
    }
}
