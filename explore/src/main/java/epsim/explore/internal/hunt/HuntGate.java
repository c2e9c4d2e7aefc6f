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
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Standing;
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

    /** The places of the new failures that were chosen for shrinking. */
    private final Set<Place> shown = new HashSet<>();

    HuntGate(Hunt hunt, Tolerated tolerated, SweepCounts sweep) {
        this.hunt = hunt;
        this.tolerated = tolerated;
        this.sweep = sweep;
        withFixes = hunt.withAllFixes();
    }

    HuntCauses causes() {
        HuntTarget target = hunt.target();
        Tally fixed = sweep.tally().withFixes().orElseGet(Tally::new);
        Workers tracers = hunt.workers().withGrace();
        // A failure with the fixes on is new, so it comes first if there is no time for all.
        List<TracedFailure> failuresWithFixes = trace(tracers, withFixes.target(), fixed);
        List<TracedFailure> failures = trace(tracers, target, sweep.tally());
        KnownAndNew sorted = KnownAndNew.sort(
                tolerated,
                new Judge(hunt.workers(), tolerated.target(), target.options(), tolerated.fixes()),
                failures,
                failuresWithFixes,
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
                    .ifPresentOrElse(same -> inBoth.add(failure.withCount(same.count())), () -> hidden.add(failure));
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
                UnshrunkFailure.LEAST_WORK);
    }

    /** Each finding comes with the command that would shrink it. */
    private Optional<Cause> unshrunk(Hunt on, FailureGroup group, boolean onlyWithFixes) {
        List<CountedFinding> findings = group.failures().stream()
                .filter(failure ->
                        group.standing() != Standing.NEW || !Hunt.isAmong(shrunk, Place.of(failure.finding())))
                .sorted(Comparator.comparingLong(TracedFailure::count).reversed())
                .map(on::counted)
                .toList();
        return findings.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cause(
                        CountedFinding.bySignature(findings), group.remedy(), false, group.standing(), onlyWithFixes));
    }

    private static List<TracedFailure> trace(Workers tracers, HuntTarget target, Tally tally) {
        return TracedFailure.traceAll(
                tracers,
                target.whole(),
                tally,
                (own, seed) -> own.with(
                                target.applications()
                                        .program(target.applicationOf(seed).application()),
                                target.options())
                        .trace(HuntTarget.runSeedOf(seed)));
    }

    private static long seedOf(TracedFailure failure) {
        return failure.seed().orElseThrow();
    }
}
