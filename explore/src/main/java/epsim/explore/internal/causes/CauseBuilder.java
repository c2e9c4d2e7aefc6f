package epsim.explore.internal.causes;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Streams;
import com.google.common.collect.Table;
import com.google.common.primitives.Longs;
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
import java.util.stream.Stream;

/**
 * Turns groups into the causes of a report: it picks one run for each finding and saves it. It shrinks those that the
 * report shows in full.
 *
 * @param causeCount how many causes share the work of shrinking
 */
record CauseBuilder(Target target, Workers workers, Archive archive, Expectations expectations, int causeCount) {
    private static final long SHRINK_STEPS = 900_000;
    private static final int FEWEST_SHRINK_RUNS = 10;
    private static final int MOST_SHRINK_RUNS = 500;

    /** A run with a longer trace is not shrunk: thousands of pending events make each of its steps slow to follow. */
    private static final int MOST_ENTRIES = 200_000;

    /** A group, and whether the scenario expects it. */
    record Judged(FailureGroup group, boolean expected) {}

    /** A finding of a cause, and how many runs its shrinking may make. */
    private record Shrinking(int cause, TracedFailure failure, int runs) {}

    List<Cause> of(List<Judged> groups, boolean onlyWithFixes) {
        List<List<TracedFailure>> failures = groups.stream()
                .map(judged -> inReadingOrder(onePerSignature(judged.group())))
                .toList();
        List<Shrinking> plan = IntStream.range(0, groups.size())
                .boxed()
                .filter(cause -> archiveOf(groups.get(cause)).saves())
                .sorted(Comparator.comparing(cause -> groups.get(cause).expected()))
                .flatMap(cause -> shrinkingOf(cause, failures.get(cause)))
                .toList();
        List<Optional<Trace>> traces = workers.tryMap(
                "shrinking",
                target,
                plan,
                each -> "shrinking " + Headline.of(each.failure().signature()),
                CauseBuilder::shrink);
        Table<Integer, FailureMode, Trace> shrunk = HashBasedTable.create();
        Streams.forEachPair(
                plan.stream(),
                traces.stream(),
                (each, trace) -> trace.ifPresent(
                        done -> shrunk.put(each.cause(), each.failure().failureMode(), done)));
        return IntStream.range(0, groups.size())
                .mapToObj(cause -> cause(groups.get(cause), failures.get(cause), shrunk.row(cause), onlyWithFixes))
                .toList();
    }

    private Cause cause(
            Judged judged, List<TracedFailure> failures, Map<FailureMode, Trace> shrunk, boolean onlyWithFixes) {
        FailureGroup group = judged.group();
        return new Cause(
                failures.stream()
                        .map(failure -> save(
                                archiveOf(judged), failure, Optional.ofNullable(shrunk.get(failure.failureMode()))))
                        .toList(),
                group.remedy(),
                judged.expected(),
                judged.expected() && group.standing() != Standing.NOT_JUDGED ? Standing.EXPECTED : group.standing(),
                onlyWithFixes);
    }

    /** A known cause is neither shrunk nor saved. */
    private Archive archiveOf(Judged judged) {
        return judged.group().standing().isKnown() ? archive.withoutFolder() : archive;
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

    private Stream<Shrinking> shrinkingOf(int cause, List<TracedFailure> failures) {
        long steps = SHRINK_STEPS / Math.min(failures.size(), Cause.FINDINGS_IN_FULL) / Math.max(1, causeCount);
        return failures.stream()
                .limit(Cause.FINDINGS_IN_FULL)
                .filter(CauseBuilder::canShrink)
                .map(failure -> new Shrinking(cause, failure, (int) Longs.constrainToRange(
                        steps / Math.max(1, failure.trace().outcome().steps()), FEWEST_SHRINK_RUNS, MOST_SHRINK_RUNS)));
    }

    private static boolean canShrink(TracedFailure failure) {
        return failure.isTraced()
                && failure.trace().outcome().steps() <= SHRINK_STEPS / FEWEST_SHRINK_RUNS
                && failure.trace().entries().size() <= MOST_ENTRIES;
    }

    private static Trace shrink(Runner runner, Shrinking shrinking) {
        TracedFailure failure = shrinking.failure();
        List<String> phrases = failure.failureMode().phrase().stream().toList();
        return runner.shrink(
                        failure.trace().schedule(),
                        outcome -> FailureMode.in(outcome, phrases).contains(failure.failureMode()),
                        shrinking.runs())
                .orElse(failure.trace());
    }

    private CountedFinding save(Archive place, TracedFailure failure, Optional<Trace> shrunk) {
        Trace trace = shrunk.orElse(failure.trace());
        Optional<Attachment> saved = Optional.of(failure)
                .filter(TracedFailure::isTraced)
                .map(unused -> place.attach(
                        target.subject().name(),
                        new SavedFailure(
                                target.scenario().map(ScenarioTarget::pinned),
                                failure.signature(),
                                failure.findingIn(trace).message(),
                                trace.schedule())));
        Optional<Path> file = saved.flatMap(place::write);
        // Only the Java program that saved it can replay a failure that has no scenario.
        boolean replays = target.scenario().isPresent();
        return new CountedFinding(
                failure.finding(),
                failure.earlierDamage(),
                failure.count(),
                failure.seed(),
                trace,
                file,
                target.scenario()
                        .flatMap(scenario -> command(scenario.recipe(), failure.seed(), file))
                        .orElse(""),
                replays ? saved.stream().toList() : List.of(),
                file.filter(unused -> replays && shrunk.isEmpty() && canShrink(failure))
                        .map(place::shrinkCommand));
    }

    private Optional<String> command(Recipe recipe, OptionalLong seed, Optional<Path> file) {
        return seed.isPresent() && !recipe.argument().isEmpty()
                ? Optional.of(archive.replayCommand(recipe, seed.getAsLong()))
                : file.map(archive::replayCommand);
    }
}
