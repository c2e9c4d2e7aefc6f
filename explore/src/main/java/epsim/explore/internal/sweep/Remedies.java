package epsim.explore.internal.sweep;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Finds the catalogued fixes that remove each cause, and joins the causes that the same fixes remove. */
public final class Remedies {
    private final ScenarioTarget target;
    private final Trials trials;

    Remedies(ScenarioTarget target, Trials trials) {
        this.target = target;
        this.trials = trials;
    }

    /** The groups with their remedies. If the user interrupts, those that are left stay untried. */
    List<Group> of(List<Group> mostFrequentFirst) {
        List<Group> settled = new ArrayList<>();
        List<Group> pending = mostFrequentFirst;
        try {
            while (!pending.isEmpty()) {
                Group group = pending.get(0);
                List<Group> others = pending.subList(1, pending.size());
                List<Fix> fixes = trials.canClear(group) ? fixesFor(group) : List.of();
                if (fixes.isEmpty()) {
                    settle(settled, group.with(noRemedy(group)));
                    pending = others;
                } else {
                    pending = trials.remaining(target.programWith(fixes), Trials.describe(fixes), others);
                    settle(settled, mended(group, fixes, others, pending));
                }
            }
        } catch (CancellationException interrupted) {
            settled.addAll(pending);
        }
        return settled;
    }

    private Group mended(Group first, List<Fix> fixes, List<Group> others, List<Group> remaining) {
        Remedy remedy = new Remedy.Fixed(fixes.stream().map(Remedies::describe).toList(), trials.runsFor(first));
        return others.stream().filter(other -> !remaining.contains(other)).reduce(first.with(remedy), Group::plus);
    }

    /** Without a fix to go by, causes that crash in the same place count as one. */
    private static void settle(List<Group> settled, Group group) {
        for (int index = 0; index < settled.size(); index++) {
            Group earlier = settled.get(index);
            if (!(earlier.remedy() instanceof Remedy.Fixed)
                    && earlier.remedy().equals(group.remedy())
                    && !Collections.disjoint(earlier.signatures(), group.signatures())) {
                settled.set(index, earlier.plus(group));
                return;
            }
        }
        settled.add(group);
    }

    private Remedy noRemedy(Group group) {
        return trials.canClear(group) || !removes(target.allMissingFixes(), group)
                ? new Remedy.NoneCatalogued()
                : new Remedy.TooRare();
    }

    /** What the scenario's author blames, then each fix alone, then all of them, cut down to those that are needed. */
    private List<Fix> fixesFor(Group group) {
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

    private List<Fix> needed(List<Fix> enough, Group group) {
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

    private boolean removes(List<Fix> fixes, Group group) {
        return !fixes.isEmpty() && !trials.stillHas(target.programWith(fixes), Trials.describe(fixes), group);
    }

    public static Remedy.Fix describe(Fix fix) {
        return new Remedy.Fix(
                fix.id(),
                fix.commit(),
                fix.summary(),
                fix.releases().stream().map(Version::toString).toList());
    }
}
