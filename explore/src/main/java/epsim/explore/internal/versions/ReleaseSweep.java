package epsim.explore.internal.versions;

import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import java.util.Collections;
import java.util.List;

/** The sweep of one release, and its causes. */
record ReleaseSweep(Version version, ScenarioTarget target, SweepCounts sweep, List<FailureGroup> groups) {
    /** Whether a cause from any release shows in this one. */
    boolean has(FailureGroup cause) {
        return groups.stream().anyMatch(group -> sameCause(group, cause));
    }

    boolean isConclusive() {
        return !sweep.search().wasCutShort() && sweep.tally().counts().inconclusive() == 0;
    }

    /** Stacks change from release to release, so the fix decides where both have one. */
    static boolean sameCause(FailureGroup one, FailureGroup other) {
        if (one.remedy() instanceof Remedy.Fixed first && other.remedy() instanceof Remedy.Fixed second) {
            return !Collections.disjoint(first.fixes(), second.fixes());
        }
        return !Collections.disjoint(one.keys(), other.keys());
    }
}
