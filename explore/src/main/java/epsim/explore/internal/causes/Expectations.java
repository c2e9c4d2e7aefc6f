package epsim.explore.internal.causes;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Program;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Expectation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Holds what was found against a scenario's {@code expect}. */
public final class Expectations {
    private final Target target;
    private final Workers workers;
    private final Workers patientWorkers;
    private final List<Expectation.Failure> failures;

    /** The scenario as written, if the runs were on another build or in another memory mode than its entries assume. */
    private final Optional<ScenarioTarget> written;

    public Expectations(Target target, Workers workers) {
        this.target = target;
        this.workers = workers;
        patientWorkers = workers.withGrace();
        failures = target.expectedFailures();
        written = failures.isEmpty() ? Optional.empty() : target.scenario().flatMap(ScenarioTarget::asWrittenIfOther);
    }

    /** The place in {@code expect} of the first entry that describes the finding, or a place past them all. */
    int rank(Finding finding) {
        return IntStream.range(0, failures.size())
                .filter(index -> failures.get(index).matches(finding))
                .findFirst()
                .orElse(Integer.MAX_VALUE);
    }

    /** Whether a cause is one that an entry describes. A shard may not have seen the very finding of the entry. */
    boolean expects(FailureGroup group, List<FailureGroup> all, boolean inShard) {
        List<FailureGroup> claimed = Claims.of(failures, all, this::describes, this::isMendedBy);
        return claimed.contains(group)
                || claimed.stream().anyMatch(open -> isSymptomOf(open, group))
                || failures.stream().anyMatch(entry -> sharesCause(entry, group, inShard || written.isPresent()));
    }

    /** On another build the same hang may have another stack. */
    private boolean describes(Expectation.Failure entry, FailureGroup group) {
        boolean byKind = written.isPresent()
                && Claims.lookAlike(entry.kind())
                && entry.unlessFixed().isEmpty();
        return isIn(
                byKind ? new Expectation.Failure(entry.kind(), List.of(), entry.message(), List.of()) : entry, group);
    }

    /** A fix of something else may end one of the crashes that follow an open bug's damage. */
    private static boolean isSymptomOf(FailureGroup open, FailureGroup group) {
        return open.remedy() instanceof Remedy.NoneCatalogued
                && group.remedy() instanceof Remedy.Fixed
                && !Collections.disjoint(open.keys(), group.keys());
    }

    private boolean isMendedBy(Expectation.Failure entry, FailureGroup group) {
        return group.remedy() instanceof Remedy.Fixed && sharesCause(entry, group, false);
    }

    /** Whether an entry stands for one of the group's very findings. */
    boolean claims(FailureGroup group, List<FailureGroup> all) {
        return Claims.of(failures, all, this::describes, this::isMendedBy).contains(group);
    }

    /** The entries that a whole sweep did not show, as phrases. */
    List<String> unmet(List<FailureGroup> groups, Counts counts) {
        return unmet(counts, entry -> isMet(entry, groups));
    }

    /** As {@link #unmet}, where only a report is left of the runs. It says which causes were expected, not by which entry. */
    public List<String> unmetByReport(List<Cause> causes, Counts counts) {
        boolean byCauseAlone = written.isPresent() && causes.stream().anyMatch(Cause::expected);
        return unmet(
                counts,
                entry -> byCauseAlone
                        || causes.stream()
                                .flatMap(cause -> cause.findings().stream())
                                .anyMatch(counted -> entry.matches(counted.finding())));
    }

    private List<String> unmet(Counts counts, Predicate<Expectation.Failure> isMet) {
        List<String> unmet = new ArrayList<>();
        for (Expectation entry : target.expectations()) {
            if (entry instanceof Expectation.Exit exit) {
                if (counts.exits().keySet().stream().noneMatch(reason -> exit.matches(reason))) {
                    unmet.add("a run that ends with \"" + exit.reason() + "\"");
                }
            } else if (entry instanceof Expectation.Failure failure && !isMet.test(failure)) {
                unmet.add(describe(failure));
            }
        }
        return unmet;
    }

    private boolean isMet(Expectation.Failure entry, List<FailureGroup> groups) {
        if (groups.stream().anyMatch(group -> describes(entry, group))) {
            return true;
        }
        if (written.isEmpty() || groups.isEmpty()) {
            return false;
        }
        return groups.stream().anyMatch(group -> sharesCause(entry, group, true))
                || causeKeyAsWritten(entry, written.get())
                        .filter(key ->
                                groups.stream().anyMatch(group -> group.keys().contains(key)))
                        .isPresent();
    }

    /** An entry's fix may end only its own symptom, so its cause is looked up where the entry is known to hold. */
    private Optional<String> causeKeyAsWritten(Expectation.Failure entry, ScenarioTarget original) {
        return Sweeps.firstHit(workers, original, Budget.of(original.seeds()), outcome -> entry.isShownBy(outcome))
                .flatMap(hit -> hit.outcome().brokenInvariant())
                .map(BrokenInvariant::key);
    }

    private boolean sharesCause(Expectation.Failure entry, FailureGroup group, boolean byCauseAlone) {
        ScenarioTarget scenario = target.scenario().orElseThrow();
        List<Fix> fixes = scenario.missingFixes(entry);
        if (group.remedy() instanceof Remedy.Fixed fixed) {
            List<String> ids = fixes.stream().map(Fix::id).toList();
            return fixed.fixes().stream().allMatch(fix -> ids.contains(fix.id()));
        }
        if (group.remedy() instanceof Remedy.NoneCatalogued) {
            return byCauseAlone
                    && fixes.isEmpty()
                    && !Claims.lookAlike(entry.kind())
                    && group.signatures().stream().anyMatch(signature -> !Claims.lookAlike(signature.kind()));
        }
        return !fixes.isEmpty() && isGoneFromItsRuns(group, scenario.programWith(fixes));
    }

    /** Where there was no trial. This is too weak to name a fix, but it tells apart a defect that the fix leaves alone. */
    private boolean isGoneFromItsRuns(FailureGroup group, Program mended) {
        return patientWorkers.callOrCancel(
                "a failing run with its expected fix",
                Target.of(target.subject().name(), mended, target.options()),
                runner -> group.failures().stream()
                        .map(failure -> runner.follow(failure.trace().schedule()))
                        .flatMap(outcome -> FailureMode.in(outcome, List.of()).stream())
                        .noneMatch(failureMode -> group.keys().contains(failureMode.causeKey())));
    }

    static boolean isIn(Expectation.Failure entry, FailureGroup group) {
        return group.failures().stream().anyMatch(failure -> entry.matches(failure.finding()));
    }

    private static String describe(Expectation.Failure entry) {
        return entry.kind().keyword()
                + (entry.stack().isEmpty() ? "" : " in " + String.join(" < ", entry.stack()))
                + entry.message().map(text -> " that says \"" + text + "\"").orElse("");
    }
}
