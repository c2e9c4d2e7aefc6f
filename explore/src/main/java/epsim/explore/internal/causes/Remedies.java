package epsim.explore.internal.causes;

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
    public Remedies(Workers workers, ScenarioTarget target, SweepCounts sweep) {
        this(target, new GroupTrials(workers, target, sweep));
    }

    /** The groups with their remedies. If the user interrupts, those that are left stay untried. */
    public List<FailureGroup> of(List<FailureGroup> mostFrequentFirst) {
        List<FailureGroup> settled = new ArrayList<>();
        List<FailureGroup> pending = mostFrequentFirst;
        try {
            while (!pending.isEmpty()) {
                FailureGroup group = pending.get(0);
                List<FailureGroup> others = pending.subList(1, pending.size());
                List<Fix> fixes = trials.canClear(group) ? fixesFor(group) : List.of();
                List<FailureGroup> parts = fixes.isEmpty() ? divided(group) : List.of();
                if (!parts.isEmpty()) {
                    pending = Stream.concat(parts.stream(), others.stream()).toList();
                } else if (fixes.isEmpty()) {
                    settle(settled, group.with(noRemedy(group)));
                    pending = others;
                } else {
                    pending = trials.remaining(target.programWith(fixes), GroupTrials.describe(fixes), others);
                    settle(settled, mended(group, fixes, others, pending));
                }
            }
        } catch (CancellationException interrupted) {
            settled.addAll(pending);
        }
        return settled;
    }

    /**
     * Crashes that share only a broken invariant have different causes if the fixes remove some and leave the others. The
     * result is those two parts, or nothing.
     */
    private List<FailureGroup> divided(FailureGroup group) {
        List<FailureGroup> places = group.byPlace();
        List<Fix> all = target.allMissingFixes();
        if (places.size() == 1 || all.isEmpty()) {
            return List.of();
        }
        List<FailureGroup> left = trials.remaining(target.programWith(all), GroupTrials.describe(all), places);
        Optional<FailureGroup> gone =
                places.stream().filter(place -> !left.contains(place)).reduce(FailureGroup::plus);
        return !left.isEmpty() && gone.isPresent() && trials.canClear(gone.get()) && removes(all, gone.get())
                ? List.of(gone.get(), left.stream().reduce(FailureGroup::plus).orElseThrow())
                : List.of();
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
        return trials.canClear(group) || !removes(target.allMissingFixes(), group)
                ? new Remedy.NoneCatalogued()
                : new Remedy.TooRare();
    }

    /** What the scenario's author blames, then each fix alone, then all of them, cut down to those that are needed. */
    private List<Fix> fixesFor(FailureGroup group) {
        Stream<List<Fix>> blamed = target.expectations().stream().map(target::missingFixes);
        Stream<List<Fix>> single = target.catalogue().missingFrom(target.build()).stream()
                .sorted(Comparator.comparing(fix -> fix.kind() != Fix.Kind.FIX))
                .map(List::of);
        for (List<Fix> fixes : Stream.of(blamed, single, Stream.of(target.allMissingFixes()))
                .flatMap(each -> each)
                .distinct()
                .toList()) {
            if (removes(fixes, group)) {
                return needed(fixes, group);
            }
        }
        return List.of();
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
