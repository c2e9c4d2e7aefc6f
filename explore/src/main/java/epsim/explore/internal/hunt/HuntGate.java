package epsim.explore.internal.hunt;

import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.causes.KnownAndNew;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Judge;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Standing;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sorts a hunt's failures into known and new. Only a few new ones are shrunk, since a CI job is waiting for the verdict. */
final class HuntGate {
    private static final int MOST_SHRUNK = 5;

    private final Hunt hunt;
    private final Hunt withFixes;
    private final Tolerated tolerated;
    private final SweepCounts sweep;

    private final List<Cause> causes = new ArrayList<>();
    private final List<List<HuntResult.Failure>> shrunk = new ArrayList<>();

    /** Where a new failure has a minimal scenario. */
    private final Set<Place> shown = new HashSet<>();

    HuntGate(Hunt hunt, Tolerated tolerated, SweepCounts sweep) {
        this.hunt = hunt;
        this.tolerated = tolerated;
        this.sweep = sweep;
        withFixes = hunt.withAllFixes();
    }

    HuntCauses causes() {
        HuntTarget target = hunt.target();
        List<TracedFailure> failures = trace(target, sweep.tally());
        Tally fixed = sweep.tally().withFixes().orElseGet(Tally::new);
        KnownAndNew sorted = KnownAndNew.sort(
                tolerated,
                new Judge(hunt.workers(), tolerated.target(), target.options(), tolerated.fixes()),
                failures,
                trace(withFixes.target(), fixed),
                fixed,
                failure -> suspectFor(failure, failures));
        shrinkNew(sorted);
        Stream.concat(
                        sorted.groups().stream().flatMap(group -> unshrunk(hunt, group, false).stream()),
                        sorted.onlyWithFixes().stream().flatMap(group -> unshrunk(withFixes, group, true).stream()))
                .sorted(Cause.IN_REPORT_ORDER)
                .forEachOrdered(causes::add);
        return new HuntCauses(causes, shrunk);
    }

    /** Applications come to one place by many paths, so the most frequent failure there, after the same damage, stands for all. */
    private Judge.Suspect suspectFor(TracedFailure failure, List<TracedFailure> all) {
        Place place = Place.of(failure.finding());
        TracedFailure tried = all.stream()
                .filter(other -> place.matches(other.failureMode().signature())
                        && other.failureMode()
                                .invariant()
                                .equals(failure.failureMode().invariant()))
                .max(Comparator.comparingLong(TracedFailure::count))
                .orElseThrow();
        return new Judge.Suspect(
                tried.failureMode(),
                hunt.target().applicationOf(seedOf(tried)).application(),
                HuntTarget.runSeedOf(seedOf(tried)));
    }

    /** If it can, it shrinks a failure with the fixes on, where it cannot turn into a known bug that fails in the same place. */
    private void shrinkNew(KnownAndNew sorted) {
        List<UnshrunkFailure> own = newIn(sorted.groups());
        List<UnshrunkFailure> inBoth = new ArrayList<>();
        List<UnshrunkFailure> hidden = new ArrayList<>();
        for (UnshrunkFailure failure : toShrink(newIn(sorted.groupsWithFixes()))) {
            own.stream()
                    .filter(same -> same.place().equals(failure.place()))
                    .findFirst()
                    .ifPresentOrElse(
                            same -> inBoth.add(
                                    new UnshrunkFailure(failure.place(), same.count(), failure.seed(), failure.work())),
                            () -> hidden.add(failure));
        }
        shrink(withFixes, inBoth, false, UnaryOperator.identity());
        shrink(withFixes, hidden, true, UnaryOperator.identity());
        // The judge has tried the fixes already, and on the application that was found.
        shrink(
                hunt,
                toShrink(own),
                false,
                remedy -> tolerated.allBugs() && remedy instanceof Remedy.Fixed ? new Remedy.NotTried() : remedy);
    }

    private List<UnshrunkFailure> toShrink(List<UnshrunkFailure> failures) {
        List<UnshrunkFailure> chosen = failures.stream()
                .filter(failure -> !shown.contains(failure.place()))
                .limit(MOST_SHRUNK - shown.size())
                .toList();
        chosen.forEach(failure -> shown.add(failure.place()));
        return chosen;
    }

    private void shrink(Hunt on, List<UnshrunkFailure> failures, boolean onlyWithFixes, UnaryOperator<Remedy> remedy) {
        for (List<HuntResult.Failure> same : on.shrink(failures, sweep.budget().firstSeed())) {
            Cause cause = Hunt.cause(same);
            causes.add(new Cause(cause.findings(), remedy.apply(cause.remedy()), false, Standing.NEW, onlyWithFixes));
            shrunk.add(same);
        }
    }

    private static List<UnshrunkFailure> newIn(List<FailureGroup> groups) {
        return UnshrunkFailure.in(
                groups.stream()
                        .filter(group -> group.standing() == Standing.NEW)
                        .flatMap(group -> group.failures().stream())
                        .map(failure -> new FailureModeCount(failure.failureMode(), failure.count(), seedOf(failure)))
                        .toList(),
                true);
    }

    /** Each finding comes with the command that would shrink it. */
    private Optional<Cause> unshrunk(Hunt on, FailureGroup group, boolean onlyWithFixes) {
        Recipe recipe = on.target().applications().blank().recipe();
        List<CountedFinding> findings = group.failures().stream()
                .filter(failure -> group.standing().isKnown() || !shown.contains(Place.of(failure.finding())))
                .sorted(Comparator.comparingLong(TracedFailure::count).reversed())
                .map(failure -> new CountedFinding(
                        failure.finding(),
                        failure.earlierDamage(),
                        failure.count(),
                        failure.seed(),
                        failure.trace(),
                        Optional.empty(),
                        on.writer().archive().huntCommand(recipe, seedOf(failure))))
                .toList();
        return findings.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cause(
                        CountedFinding.bySignature(findings), group.remedy(), false, group.standing(), onlyWithFixes));
    }

    private List<TracedFailure> trace(HuntTarget target, Tally tally) {
        return hunt.workers()
                .map(
                        "tracing",
                        target.whole(),
                        tally.failureModes(),
                        seen -> "seed " + seen.seed(),
                        (own, seen) -> TracedFailure.of(
                                seen,
                                own.with(
                                                target.applications()
                                                        .program(target.applicationOf(seen.seed())
                                                                .application()),
                                                target.options())
                                        .trace(HuntTarget.runSeedOf(seen.seed()))));
    }

    private static long seedOf(TracedFailure failure) {
        return failure.seed().orElseThrow();
    }
}
