package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.upstream.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs of the model for the library to follow.
 *
 * @param armed the fault points that a plan arms
 */
record Witnesses(Workers workers, Set<String> armed) {
    private static final int PER_FINDING = 12;
    private static final int SHRINKING_RUNS = 150;

    /** A failing run: its finding, with all stacks, and its order. */
    record Witness(Finding finding, Plan plan, Schedule schedule) {}

    Witness of(Finding finding, Trace trace) {
        return new Witness(finding, Plan.of(trace, armed), trace.schedule());
    }

    /** Several runs for each finding, since the library may be unable to follow some. The simplest come first. */
    Map<Finding.Signature, List<Witness>> failing(ScenarioTarget target, long seeds) {
        return workers.call("the search for failing runs", target, runner -> {
            Map<Finding.Signature, List<Witness>> found = new LinkedHashMap<>();
            for (long seed = 1; seed <= seeds; seed++) {
                for (Finding finding : runner.run(seed).findings()) {
                    List<Witness> others = found.computeIfAbsent(finding.signature(), unused -> new ArrayList<>());
                    if (others.size() < PER_FINDING) {
                        others.add(withSignature(finding.signature(), runner.trace(seed)));
                    }
                }
            }
            found.values()
                    .forEach(all -> all.sort(
                            Comparator.comparingInt(witness -> witness.plan().stops())));
            return found;
        });
    }

    /** A run with the same finding and fewer switches, if one is found quickly. */
    Witness simplified(ScenarioTarget target, Witness witness) {
        Finding.Signature signature = witness.finding().signature();
        return workers.call(
                        "the shrinking of a failing run",
                        target,
                        runner -> runner.shrink(witness.schedule(), outcome -> has(outcome, signature), SHRINKING_RUNS))
                .map(trace -> withSignature(signature, trace))
                .orElse(witness);
    }

    private Witness withSignature(Finding.Signature signature, Trace trace) {
        return of(
                trace.outcome().findings().stream()
                        .filter(finding -> finding.signature().equals(signature))
                        .findFirst()
                        .orElseThrow(),
                trace);
    }

    private static boolean has(Outcome outcome, Finding.Signature signature) {
        return outcome.findings().stream()
                .anyMatch(finding -> finding.signature().equals(signature));
    }

    Plan ofSeed(ScenarioTarget target, long seed) {
        return Plan.of(workers.call("seed " + seed, target, runner -> runner.trace(seed)), armed);
    }
}
