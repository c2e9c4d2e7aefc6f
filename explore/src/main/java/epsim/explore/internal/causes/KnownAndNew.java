package epsim.explore.internal.causes;

import com.google.common.collect.Iterables;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.known.Judge;
import epsim.explore.internal.known.KnownBugs;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.sweep.Tally;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Standing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The failures of a search in which some are tolerated, each in a group that says why, or that it is new. Every failure
 * mode is judged by itself, so that a rare one never passes in the company of a frequent one.
 *
 * @param groups those of the search as it was asked for
 * @param groupsWithFixes those of the search with the fixes of the tolerated bugs on, where none is a known bug
 */
public record KnownAndNew(List<FailureGroup> groups, List<FailureGroup> groupsWithFixes) {
    /** {@code suspectOf} gives the application and the seed that show one of {@code failures}. */
    public static KnownAndNew sort(
            Tolerated tolerated,
            Judge judge,
            List<TracedFailure> failures,
            List<TracedFailure> failuresWithFixes,
            Tally tallyWithFixes,
            Function<TracedFailure, Judge.Suspect> suspectOf) {
        List<FailureGroup> groups = new ArrayList<>();
        // An entry stands for the same cause in both searches, and never for one more that hid behind it.
        List<FailureGroup> allowed = allowed(
                tolerated,
                Stream.of(failures, failuresWithFixes)
                        .flatMap(some -> FailureGroup.of(some).stream())
                        .toList());
        List<TracedFailure> open = setAside(tolerated, allowed, failures, groups);
        List<Judge.Ruling> rulings = judge.rule(open.stream().map(suspectOf).toList(), tallyWithFixes);

        Map<List<Fix>, FailureGroup> byFixes = new LinkedHashMap<>();
        List<TracedFailure> staying = new ArrayList<>();
        List<TracedFailure> tooRare = new ArrayList<>();
        List<TracedFailure> undecided = new ArrayList<>();
        for (int index = 0; index < open.size(); index++) {
            TracedFailure failure = open.get(index);
            if (rulings.get(index) instanceof Judge.Ruling.Known known) {
                FailureGroup earlier = byFixes.get(known.fixes());
                Remedy remedy = earlier == null
                        ? KnownBugs.fixedBy(tolerated.target(), known.fixes(), known.runs())
                        : earlier.remedy();
                byFixes.merge(
                        known.fixes(),
                        new FailureGroup(List.of(failure), remedy, Standing.KNOWN_BUG),
                        FailureGroup::plus);
            } else if (rulings.get(index) instanceof Judge.Ruling.Undecided) {
                undecided.add(failure);
            } else {
                (rulings.get(index) instanceof Judge.Ruling.TooRare ? tooRare : staying).add(failure);
            }
        }
        groups.addAll(byFixes.values());
        groups.addAll(asNew(tolerated, staying, new Remedy.NoneCatalogued()));
        groups.addAll(asNew(tolerated, tooRare, new Remedy.TooRare()));
        FailureGroup.of(undecided).forEach(group -> groups.add(group.with(Standing.UNDECIDED)));

        List<FailureGroup> withFixes = new ArrayList<>();
        List<TracedFailure> hidden = setAside(tolerated, allowed, failuresWithFixes, withFixes);
        withFixes.addAll(asNew(tolerated, hidden, new Remedy.NoneCatalogued()));
        return new KnownAndNew(groups, withFixes);
    }

    /** The groups that only the search with fixes showed. */
    public List<FailureGroup> onlyWithFixes() {
        List<FailureGroup> only = new ArrayList<>();
        for (FailureGroup group : groupsWithFixes) {
            Set<FailureMode> shown = groups.stream()
                    .filter(other -> other.standing() == group.standing())
                    .flatMap(other -> other.failures().stream())
                    .map(TracedFailure::failureMode)
                    .collect(Collectors.toSet());
            List<TracedFailure> rest = group.failures().stream()
                    .filter(failure -> !shown.contains(failure.failureMode()))
                    .toList();
            if (!rest.isEmpty()) {
                only.add(new FailureGroup(rest, group.remedy(), group.standing()));
            }
        }
        return only;
    }

    /** As with {@code expect}, an entry also covers the other findings of its cause. */
    static List<FailureGroup> allowed(Tolerated tolerated, List<FailureGroup> groups) {
        return Claims.of(tolerated.described(), groups, Expectations::isIn, (entry, group) -> false);
    }

    /** Adds to {@code groups} what the scenario allows or the baseline holds, and returns the rest. */
    private static List<TracedFailure> setAside(
            Tolerated tolerated, List<FailureGroup> allowed, List<TracedFailure> failures, List<FailureGroup> groups) {
        List<TracedFailure> accepted = new ArrayList<>();
        List<TracedFailure> rest = new ArrayList<>();
        for (FailureGroup group : FailureGroup.of(failures)) {
            List<TracedFailure> covered = allowed.contains(group) ? coveredIn(group, tolerated, allowed) : List.of();
            if (!covered.isEmpty()) {
                addAllowed(groups, new FailureGroup(covered, group.remedy(), Standing.ALLOWED));
            }
            group.failures().stream()
                    .filter(failure -> !covered.contains(failure))
                    .forEach(failure -> (tolerated.isInBaseline(failure.signature()) ? accepted : rest).add(failure));
        }
        FailureGroup.of(accepted).forEach(group -> groups.add(group.with(Standing.IN_BASELINE)));
        return rest;
    }

    /** The same crash is shown once, whatever damage came before it. */
    private static void addAllowed(List<FailureGroup> groups, FailureGroup allowed) {
        int same = Iterables.indexOf(groups, other -> !Collections.disjoint(other.signatures(), allowed.signatures()));
        if (same < 0) {
            groups.add(allowed);
        } else {
            groups.set(same, groups.get(same).plus(allowed));
        }
    }

    /**
     * An allowed crash may come in a run that something else has damaged. It covers the other crashes after that damage,
     * unless it also comes without any, or the scenario expects failures, which they may be.
     */
    private static List<TracedFailure> coveredIn(FailureGroup group, Tolerated tolerated, List<FailureGroup> allowed) {
        List<TracedFailure> described = group.failures().stream()
                .filter(failure -> tolerated.described().stream().anyMatch(entry -> entry.matches(failure.finding())))
                .toList();
        boolean needsNoDamage = allowed.stream()
                .flatMap(other -> other.failures().stream())
                .filter(failure -> failure.failureMode().invariant().isEmpty())
                .anyMatch(failure ->
                        described.stream().anyMatch(same -> same.signature().equals(failure.signature())));
        return needsNoDamage || !tolerated.target().expectedFailures().isEmpty() ? described : group.failures();
    }

    /** Unless every catalogued fix was on, the trial has not shown whether another one would help. */
    private static List<FailureGroup> asNew(Tolerated tolerated, List<TracedFailure> failures, Remedy withAllFixes) {
        return FailureGroup.of(failures).stream()
                .map(group -> group.with(tolerated.acceptsNew() ? Standing.IN_BASELINE : Standing.NEW))
                // An entry of 'allow' may describe a message, which only a traced run has.
                .map(group ->
                        group.isTraced() || tolerated.described().isEmpty() ? group : group.with(Standing.UNDECIDED))
                .map(group -> tolerated.allBugs() ? group.with(withAllFixes) : group)
                .toList();
    }
}
