package epsim.explore.internal.shards;

import com.google.common.collect.Lists;
import epsim.reports.internal.json.ReportedScenario;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.Remedy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds up what shards reported, without making a run. */
final class ShardReports {
    private ShardReports() {}

    static ReportedScenario sum(ReportedScenario first, ReportedScenario second) {
        List<Cause> causes = new ArrayList<>(first.causes());
        second.causes().forEach(cause -> add(causes, cause));
        Optional<Reach.Functions> functions =
                first.functions().flatMap(own -> second.functions().map(other -> reachedByEither(own, other)));
        return new ReportedScenario(first.subject(), causes, functions);
    }

    private static void add(List<Cause> causes, Cause cause) {
        for (int index = 0; index < causes.size(); index++) {
            Cause known = causes.get(index);
            if (areOne(known, cause)) {
                List<CountedFinding> findings = Stream.concat(known.findings().stream(), cause.findings().stream())
                        .toList();
                causes.set(index, known.with(CountedFinding.bySignature(findings)));
                return;
            }
        }
        causes.add(cause);
    }

    /** As in one sweep: the same fixes remove both, or no fix does and they fail in the same place. */
    private static boolean areOne(Cause first, Cause second) {
        if (first.expected() != second.expected()
                || first.standing() != second.standing()
                || first.onlyWithFixes() != second.onlyWithFixes()) {
            return false;
        }
        if (first.remedy() instanceof Remedy.Fixed one && second.remedy() instanceof Remedy.Fixed other) {
            return one.fixes().equals(other.fixes());
        }
        return first.remedy().equals(second.remedy())
                && !Collections.disjoint(
                        Lists.transform(first.findings(), CountedFinding::signature),
                        Lists.transform(second.findings(), CountedFinding::signature));
    }

    private static Reach.Functions reachedByEither(Reach.Functions first, Reach.Functions second) {
        return new Reach.Functions(
                first.modelled(),
                first.neverReached().stream()
                        .filter(second.neverReached()::contains)
                        .toList());
    }
}
