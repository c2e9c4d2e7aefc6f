package epsim.explore.internal.hunt;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Judge;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Does for one run at a time what {@code hunt --allow known} does for many. One thread uses it. */
public final class KnownFailures {
    /**
     * What a run has shown beyond known bugs.
     *
     * @param newFailure ready to be shrunk
     * @param inconclusive whether it hit the step limit with all fixes on
     */
    public record Verdict(Optional<Minimizer> newFailure, boolean inconclusive) {
        public boolean passes() {
            return newFailure.isEmpty() && !inconclusive;
        }
    }

    private final HuntTarget target;
    private final Workers workers;
    private final Runner memory;
    private final Judge judge;
    private final Supplier<Optional<HuntTarget>> withAllFixes;

    /** The places and first broken invariants that are settled, so that a known bug is traced to its fix only once. */
    private final Set<List<Object>> known = new HashSet<>();

    /** The runs with all fixes on borrow from {@code memory}. */
    public KnownFailures(HuntTarget target, Workers workers, Runner memory) {
        this.target = target;
        this.workers = workers;
        this.memory = memory;
        ScenarioTarget blank = target.applications().blank();
        judge = new Judge(workers, blank, target.options(), blank.allMissingFixes());
        withAllFixes = Suppliers.memoize(target::withAllFixes);
    }

    /** Makes the run with all fixes on, where any failure is new, and then tries the failures that it had without them. */
    public Verdict judge(Generated generated, long runSeed, Outcome outcome) {
        boolean inconclusive = false;
        if (withAllFixes.get().isPresent()) {
            HuntTarget fixed = withAllFixes.get().get();
            Generated same = fixed.applications().generate(RecordedChoices.playing(generated.choices()));
            Outcome behind = memory.with(fixed.applications().program(same.application()), fixed.options())
                    .run(runSeed);
            if (!behind.findings().isEmpty()) {
                Place place = Place.of(behind.findings().get(behind.findings().size() - 1));
                return new Verdict(
                        Optional.of(new Minimizer(fixed, workers, place, same, runSeed, Minimizer.FULL_WORK)), false);
            }
            inconclusive = behind.hitStepLimit();
        }
        return new Verdict(
                Lists.reverse(FailureMode.in(outcome, List.of())).stream()
                        .filter(failure -> !isKnown(new Judge.Suspect(failure, generated.application(), runSeed)))
                        .findFirst()
                        .map(failure -> new Minimizer(
                                target,
                                workers,
                                Place.of(failure.signature()),
                                generated,
                                runSeed,
                                Minimizer.FULL_WORK)),
                inconclusive);
    }

    private boolean isKnown(Judge.Suspect suspect) {
        List<Object> key = List.of(
                Place.of(suspect.failureMode().signature()),
                suspect.failureMode().invariant());
        if (!known.contains(key) && judge.rule(List.of(suspect), new Tally()).get(0) instanceof Judge.Ruling.Known) {
            known.add(key);
        }
        return known.contains(key);
    }
}
