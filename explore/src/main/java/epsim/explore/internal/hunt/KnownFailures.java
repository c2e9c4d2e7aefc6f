package epsim.explore.internal.hunt;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.trial.FixTrial;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Scenario;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * Tells the known failures of generated applications from the new ones. A failure is known if the catalogued fixes
 * remove it, or if a bundled scenario of an open bug shows it. One thread uses it.
 */
public final class KnownFailures {
    private static final int MOST_RUNS = 500;
    private static final int MOST_RUNS_IF_RARE = 100_000;

    /** Fewer than clear a fix, since every hang and wrong result gets this trial and not just the first. */
    private static final int FAILURES_TO_TELL_LOOK_ALIKES = 4;

    private final HuntTarget target;
    private final Workers workers;
    private final Supplier<Optional<HuntTarget>> withAllFixes;

    /** The places and first broken invariants that are settled, so that a known bug is traced to its fix only once. */
    private final Set<List<Object>> known = new HashSet<>();

    public KnownFailures(HuntTarget target, Workers workers) {
        this.target = target;
        this.workers = workers;
        withAllFixes = Suppliers.memoize(target::withAllFixes);
    }

    /** A failure of this run that is not known, ready to be shrunk. The finding that ended the run is judged first. */
    public Optional<Minimizer> newFailureIn(Generated generated, long runSeed, Outcome outcome) {
        Scenario application = generated.application();
        Supplier<FixTrial> trial =
                () -> trial(application, target.options(), MOST_RUNS, index -> HuntTarget.runSeedOf(runSeed + index));
        for (Finding finding : Lists.reverse(outcome.findings())) {
            Place place = Place.of(finding);
            List<Object> key = List.of(place, place.firstDamageIn(outcome));
            if (!known.contains(key)
                    && target.openBugs().showing(place, outcome).isEmpty()
                    && !fixesRemove(place, application, trial.get())) {
                // Shrinking costs far more than that trial, so it is left for rare failures and those with no fix.
                Minimizer minimizer = new Minimizer(target, workers, place, generated, runSeed, Minimizer.FULL_WORK);
                if (!minimizer.minimal().isCatalogued() && !fixesRemoveRare(minimizer.minimal())) {
                    return Optional.of(minimizer);
                }
            }
            known.add(key);
            Optional<Minimizer> lookAlike =
                    place.isVague() ? lookAlike(place, generated, trial.get()) : Optional.empty();
            if (lookAlike.isPresent()) {
                return lookAlike;
            }
        }
        return Optional.empty();
    }

    private boolean fixesRemove(Place place, Scenario application, FixTrial longest) {
        Optional<Program> fixed =
                withAllFixes.get().map(all -> all.applications().program(application));
        return fixed.flatMap(unused -> longest.untilItFails(FixTrial.NEEDED_FAILURES, place::isIn))
                .map(trial -> trial.firstHits(fixed.orElseThrow(), "with all fixes", run -> !run.isClean(), 1))
                .filter(List::isEmpty)
                .isPresent();
    }

    /** A failure that was too rare for a sweep gets a longer trial, of runs with its own memory mode and switch points. */
    private boolean fixesRemoveRare(MinimalFailure minimal) {
        Schedule failing = minimal.trace().schedule();
        Options alike = target.options().withMemory(failing.memory()).withSwitching(failing.switching());
        FixTrial longest = trial(minimal.scenario(), alike, MOST_RUNS_IF_RARE, index -> index + 1);
        return minimal.remedy() instanceof Remedy.TooRare && fixesRemove(minimal.place(), minimal.scenario(), longest);
    }

    /** A run that fails alike with every fix on, which shows that the failure only looks like a known bug. */
    private Optional<Minimizer> lookAlike(Place place, Generated generated, FixTrial longest) {
        return withAllFixes.get().flatMap(fixed -> {
            Generated same = fixed.applications().generate(RecordedChoices.playing(generated.choices()));
            Program program = fixed.applications().program(same.application());
            FixTrial trial = longest.untilItFails(FAILURES_TO_TELL_LOOK_ALIKES, place::isIn)
                    .orElse(longest);
            return trial.firstHits(program, "with all fixes", place::isIn, MOST_RUNS).stream()
                    .filter(hit ->
                            fixed.openBugs().showing(place, hit.outcome()).isEmpty())
                    .findFirst()
                    .map(hit -> new Minimizer(fixed, workers, place, same, hit.seed(), Minimizer.FULL_WORK));
        });
    }

    private FixTrial trial(Scenario application, Options options, long runs, LongUnaryOperator seedAt) {
        Program program = target.applications().program(application);
        return new FixTrial(workers, Target.of("the application", program, options), runs, seedAt);
    }
}
