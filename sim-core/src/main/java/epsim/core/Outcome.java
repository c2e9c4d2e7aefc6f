package epsim.core;

import java.util.List;
import java.util.Optional;

/**
 * How one run went.
 *
 * @param findings the findings that let the run go on (races, reports), then the one that ended it, if any
 * @param brokenInvariant the first damage to a list or to memory; failing that, the first write to a free pool slot, or in a run without findings the first read of one
 * @param exitReason why the program ended itself with {@link Sim#exit}
 * @param hitStepLimit whether the run was cut short, which makes it inconclusive and never clean
 * @param scheduleHash the same for runs that made the same choices
 * @param closedForApplication see {@link Sim#closedForApplication}
 */
public record Outcome(
        List<Finding> findings,
        Optional<BrokenInvariant> brokenInvariant,
        Optional<String> exitReason,
        boolean hitStepLimit,
        int steps,
        long scheduleHash,
        List<String> closedForApplication) {

    public Outcome {
        findings = List.copyOf(findings);
        closedForApplication = List.copyOf(closedForApplication);
    }

    public Outcome(
            List<Finding> findings,
            Optional<BrokenInvariant> brokenInvariant,
            Optional<String> exitReason,
            boolean hitStepLimit,
            int steps,
            long scheduleHash) {
        this(findings, brokenInvariant, exitReason, hitStepLimit, steps, scheduleHash, List.of());
    }

    public boolean isClean() {
        return findings.isEmpty() && !hitStepLimit;
    }
}
