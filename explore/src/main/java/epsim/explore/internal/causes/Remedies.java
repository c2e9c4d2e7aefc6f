package epsim.explore.internal.causes;

import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.known.KnownBugs;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Finds the catalogued fixes that remove each cause, and joins the causes that the same fixes remove. */
public record Remedies(ScenarioTarget target, GroupTrials trials) {
    /** What trials can show of a group. */
    private sealed interface Lesson {
        record RemovedBy(List<Fix> fixes) implements Lesson {}

        record TwoCauses(FailureGroup first, FailureGroup second) implements Lesson {}

        /** Two causes, of which one has come so seldom that trials for it would take far longer than the sweep. */
        record Stray(FailureGroup rest, FailureGroup crash) implements Lesson {}
    }

    public Remedies(Workers workers, ScenarioTarget target, SweepCounts sweep) {
        this(target, new GroupTrials(workers, target, sweep));
    }

    /** The groups with their remedies. If the workers must stop, those that are left stay untried. */
    public List<FailureGroup> of(List<FailureGroup> mostFrequentFirst) {
        List<FailureGroup> settled = new ArrayList<>();
        List<FailureGroup> pending = mostFrequentFirst;
        try {
            while (!pending.isEmpty()) {
                FailureGroup group = pending.get(0);
                List<FailureGroup> others = pending.subList(1, pending.size());
                if (group.isMisuse()) {
                    settle(settled, group.with(new Remedy.NoneCatalogued()));
                    pending = others;
                    continue;
                }
                Optional<Lesson> lesson =
                        (trials.canClear(group) ? tryFixes(group) : Optional.<Lesson>empty()).or(() -> divided(group));
                if (lesson.isEmpty()) {
                    settle(settled, group.with(noRemedy(group)));
                    pending = others;
                } else if (lesson.get() instanceof Lesson.Stray stray) {
                    settle(settled, stray.crash().with(new Remedy.TooRare()));
                    pending = Stream.concat(Stream.of(stray.rest()), others.stream())
                            .toList();
                } else if (lesson.get() instanceof Lesson.TwoCauses two) {
                    pending = Stream.concat(Stream.of(two.first(), two.second()), others.stream())
                            .toList();
                } else if (lesson.get() instanceof Lesson.RemovedBy removed) {
                    List<Fix> fixes = removed.fixes();
                    pending = trials.remaining(target.programWith(fixes), GroupTrials.describe(fixes), others);
                    settle(settled, mended(group, fixes, others, pending));
                }
            }
        } catch (CancellationException interrupted) {
            settled.addAll(pending);
        }
        return settled;
    }

    /** Crashes that share only a broken invariant have different causes if the fixes remove some and leave the others. */
    private Optional<Lesson> divided(FailureGroup group) {
        List<FailureGroup> places = group.byPlace();
        List<Fix> all = target.allMissingFixes();
        if (places.size() == 1 || all.isEmpty()) {
            return Optional.empty();
        }
        List<FailureGroup> left = trials.remaining(target.programWith(all), GroupTrials.describe(all), places);
        return places.stream()
                .filter(place -> !left.contains(place))
                .reduce(FailureGroup::plus)
                .filter(gone -> !left.isEmpty() && trials.canClear(gone) && removes(all, gone))
                .map(gone -> new Lesson.TwoCauses(
                        gone, left.stream().reduce(FailureGroup::plus).orElseThrow()));
    }

    /**
     * One of a group's lesser crashes has a cause of its own if it also comes in a run without the damage. Left in the
     * group, it would hide the fix that removes all the others.
     */
    private static Optional<Lesson> needsNoDamage(FailureGroup group, Outcome outcome) {
        List<FailureGroup> places = group.byPlace();
        return places.stream()
                .filter(place -> 2 * place.count() < group.count())
                .filter(place -> place.failures().stream()
                        .allMatch(failure -> failure.failureMode().invariant().isPresent()))
                .filter(place -> FailureMode.in(outcome, List.of()).stream()
                        .anyMatch(found -> isUnprovoked(found)
                                && !group.keys().contains(found.causeKey())
                                && place.signatures().contains(found.signature())))
                .findFirst()
                .map(own -> {
                    FailureGroup rest = places.stream()
                            .filter(place -> !place.equals(own))
                            .reduce(FailureGroup::plus)
                            .orElseThrow();
                    return own.count() < GroupTrials.FEWEST_FAILURES
                            ? new Lesson.Stray(rest, own)
                            : new Lesson.TwoCauses(rest, own);
                });
    }

    /** A double free is itself the first damage of its run. */
    private static boolean isUnprovoked(FailureMode failure) {
        return failure.invariant().isEmpty() || failure.signature().kind() == Finding.Kind.DOUBLE_FREE;
    }

    private FailureGroup mended(
            FailureGroup first, List<Fix> fixes, List<FailureGroup> others, List<FailureGroup> remaining) {
        Remedy remedy = KnownBugs.fixedBy(target, fixes, trials.runsFor(first));
        return others.stream()
                .filter(other -> !remaining.contains(other))
                .reduce(first.with(remedy), FailureGroup::plus);
    }

    /** Without a fix to go by, causes that crash in the same place count as one. */
    private static void settle(List<FailureGroup> settled, FailureGroup group) {
        for (int index = 0; index < settled.size(); index++) {
            FailureGroup earlier = settled.get(index);
            if (!(earlier.remedy() instanceof Remedy.Fixed)
                    && earlier.remedy().equals(group.remedy())
                    && !Collections.disjoint(earlier.signatures(), group.signatures())) {
                settled.set(index, earlier.plus(group));
                return;
            }
        }
        settled.add(group);
    }

    private Remedy noRemedy(FailureGroup group) {
        return trials.canClear(group) || (!isSaidToHaveAFix(group) && !removes(target.allMissingFixes(), group))
                ? new Remedy.NoneCatalogued()
                : new Remedy.TooRare();
    }

    /** Then a trial with all fixes, as long as the sweep, would most likely only show that it is too rare to tell. */
    private boolean isSaidToHaveAFix(FailureGroup group) {
        return target.expectedFailures().stream()
                .anyMatch(entry -> !Claims.lookAlike(entry.kind())
                        && Expectations.isIn(entry, group)
                        && !target.missingFixes(entry).isEmpty());
    }

    /** What the scenario's author blames, then each fix alone, then all of them, cut down to those that are needed. */
    private Optional<Lesson> tryFixes(FailureGroup group) {
        Stream<List<Fix>> blamed = target.expectations().stream().map(target::missingFixes);
        Stream<List<Fix>> single = target.catalogue().missingFrom(target.build()).stream()
                .sorted(Comparator.comparing(fix -> fix.kind() != Fix.Kind.FIX))
                .map(List::of);
        for (List<Fix> fixes : Stream.of(blamed, single, Stream.of(target.allMissingFixes()))
                .flatMap(each -> each)
                .filter(some -> !some.isEmpty())
                .distinct()
                .toList()) {
            Optional<Outcome> left = trials.firstRunWith(group, target.programWith(fixes), GroupTrials.describe(fixes));
            Optional<Lesson> lesson = left.isEmpty()
                    ? Optional.of(new Lesson.RemovedBy(needed(fixes, group)))
                    : needsNoDamage(group, left.get());
            if (lesson.isPresent()) {
                return lesson;
            }
        }
        return Optional.empty();
    }

    private List<Fix> needed(List<Fix> enough, FailureGroup group) {
        List<Fix> needed = enough;
        for (int index = enough.size() - 1; index >= 0; index--) {
            List<Fix> fewer = new ArrayList<>(needed);
            fewer.remove(index);
            if (removes(fewer, group)) {
                needed = fewer;
            }
        }
        return needed;
    }

    private boolean removes(List<Fix> fixes, FailureGroup group) {
        return !fixes.isEmpty() && !trials.stillHas(target.programWith(fixes), GroupTrials.describe(fixes), group);
    }

    public static Remedy.Fix describe(Fix fix) {
        return new Remedy.Fix(
                fix.id(),
                fix.commit(),
                fix.summary(),
                fix.releases().stream().map(Version::toString).toList());
    }
}
