package epsim.explore.internal.causes;

import epsim.core.Finding;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Attachment;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.Standing;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns a group into a cause of a report: it picks one run for each finding, shrinks it and saves it. */
record CauseBuilder(Target target, Workers workers, Archive archive, Expectations expectations, int causeCount) {
    /** The work for shrinking the main findings of all causes, and that for all their other findings. */
    private static final long MAIN_SHRINK_STEPS = 900_000;

    private static final long OTHER_SHRINK_STEPS = 100_000;
    private static final int FEWEST_SHRINK_RUNS = 10;
    private static final int MOST_SHRINK_RUNS = 500;
    private static final int MAIN_FINDINGS = 3;

    Cause of(FailureGroup group, boolean expected, boolean onlyWithFixes) {
        List<TracedFailure> failures = inReadingOrder(onePerSignature(group));
        List<Trace> traces = archive.saves()
                ? workers.map(
                        "shrinking",
                        target,
                        IntStream.range(0, failures.size()).boxed().toList(),
                        index -> "shrinking " + Headline.of(failures.get(index).signature()),
                        (runner, index) -> shrink(runner, failures, index))
                : failures.stream().map(TracedFailure::trace).toList();
        List<CountedFinding> findings = IntStream.range(0, failures.size())
                .mapToObj(index -> save(failures.get(index), traces.get(index)))
                .toList();
        boolean judged = group.standing() != Standing.NOT_JUDGED;
        return new Cause(
                findings,
                group.remedy(),
                expected,
                expected && judged ? Standing.EXPECTED : group.standing(),
                onlyWithFixes);
    }

    /** The lowest seed stands for each, unless only a later one has the message that is expected. */
    private List<TracedFailure> onePerSignature(FailureGroup group) {
        Map<Finding.Signature, TracedFailure> chosen = new LinkedHashMap<>();
        group.failures().stream()
                .sorted(Comparator.<TracedFailure>comparingInt(failure -> expectations.rank(failure.finding()))
                        .thenComparingLong(failure -> failure.seed().orElse(0)))
                .forEach(failure -> chosen.merge(
                        failure.signature(),
                        failure,
                        (first, other) -> new TracedFailure(
                                first.failureMode(), first.count() + other.count(), first.seed(), first.trace())));
        return List.copyOf(chosen.values());
    }

    /** One for each entry of {@code expect}, then one for each other kind, then the rest, each part by frequency. */
    private List<TracedFailure> inReadingOrder(List<TracedFailure> failures) {
        List<TracedFailure> byFrequency = failures.stream()
                .sorted(Comparator.comparingLong(TracedFailure::count).reversed())
                .toList();
        SortedMap<Integer, TracedFailure> byEntry = new TreeMap<>();
        byFrequency.forEach(failure -> byEntry.putIfAbsent(expectations.rank(failure.finding()), failure));
        List<TracedFailure> ordered =
                new ArrayList<>(byEntry.headMap(Integer.MAX_VALUE).values());
        Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
        ordered.forEach(failure -> kinds.add(failure.finding().kind()));
        byFrequency.stream()
                .filter(failure -> kinds.add(failure.finding().kind()))
                .forEachOrdered(ordered::add);
        ordered.addAll(byFrequency.stream()
                .filter(failure -> !ordered.contains(failure))
                .toList());
        return ordered;
    }

    private Trace shrink(Runner runner, List<TracedFailure> failures, int index) {
        TracedFailure failure = failures.get(index);
        if (workers.interrupted().getAsBoolean()) {
            // A job scheduler kills soon after its signal, and a long schedule is better than none.
            return failure.trace();
        }
        long steps = index < MAIN_FINDINGS
                ? MAIN_SHRINK_STEPS / Math.min(failures.size(), MAIN_FINDINGS)
                : OTHER_SHRINK_STEPS / (failures.size() - MAIN_FINDINGS);
        long affordable =
                steps / causeCount / Math.max(1, failure.trace().outcome().steps());
        List<String> phrases = failure.failureMode().phrase().stream().toList();
        return runner.shrink(
                        failure.trace().schedule(),
                        outcome -> FailureMode.in(outcome, phrases).contains(failure.failureMode()),
                        (int) Math.max(FEWEST_SHRINK_RUNS, Math.min(MOST_SHRINK_RUNS, affordable)))
                .orElse(failure.trace());
    }

    private CountedFinding save(TracedFailure failure, Trace shrunk) {
        Attachment saved = archive.attach(
                target.subject().name(),
                new SavedFailure(
                        target.scenario().map(ScenarioTarget::pinned),
                        failure.signature(),
                        failure.findingIn(shrunk).message(),
                        shrunk.schedule()));
        Optional<Path> file = archive.write(saved);
        return new CountedFinding(
                failure.finding(),
                failure.earlierDamage(),
                failure.count(),
                failure.seed(),
                shrunk,
                file,
                target.scenario()
                        .flatMap(scenario -> command(scenario.recipe(), failure.seed(), file))
                        .orElse(""),
                // Only the Java program that saved it can replay a failure that has no scenario.
                target.scenario().isPresent() ? List.of(saved) : List.of());
    }

    private Optional<String> command(Recipe recipe, OptionalLong seed, Optional<Path> file) {
        return seed.isPresent() && !recipe.argument().isEmpty()
                ? Optional.of(archive.replayCommand(recipe, seed.getAsLong()))
                : file.map(archive::replayCommand);
    }
}
