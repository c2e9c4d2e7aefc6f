package epsim.explore.internal.sweep;

import epsim.core.Finding;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Headline;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns groups into the causes of a report: it picks each finding's example, shrinks it and saves it. */
final class Causes {
    /** The work for shrinking the main findings of all causes, and that for all their other findings. */
    private static final long MAIN_SHRINK_STEPS = 900_000;

    private static final long OTHER_SHRINK_STEPS = 100_000;
    private static final int FEWEST_SHRINK_RUNS = 10;
    private static final int MOST_SHRINK_RUNS = 500;
    private static final int MAIN_FINDINGS = 3;

    private final Target target;
    private final Workers workers;
    private final Archive archive;
    private final Expectations expectations;
    private final int causes;

    Causes(Target target, Workers workers, Archive archive, Expectations expectations, int causes) {
        this.target = target;
        this.workers = workers;
        this.archive = archive;
        this.expectations = expectations;
        this.causes = causes;
    }

    Cause of(Group group, boolean expected) {
        List<Example> examples = inReadingOrder(onePerSignature(group));
        List<Trace> traces = archive.saves()
                ? workers.map(
                        "shrinking",
                        target,
                        IntStream.range(0, examples.size()).boxed().toList(),
                        index -> "shrinking "
                                + Headline.of(examples.get(index).sighting().signature()),
                        (runner, index) -> shrink(runner, examples, index))
                : examples.stream().map(Example::trace).toList();
        List<CountedFinding> findings = IntStream.range(0, examples.size())
                .mapToObj(index -> save(examples.get(index), traces.get(index)))
                .toList();
        return new Cause(findings, group.remedy(), expected);
    }

    /** The lowest seed stands for each, unless only a later one has the message that is expected. */
    private List<Example> onePerSignature(Group group) {
        Map<Finding.Signature, Example> chosen = new LinkedHashMap<>();
        group.examples().stream()
                .sorted(Comparator.<Example>comparingInt(example -> expectations.rank(example.finding()))
                        .thenComparingLong(example -> example.seed().orElse(0)))
                .forEach(example -> chosen.merge(
                        example.sighting().signature(),
                        example,
                        (first, other) -> new Example(
                                first.sighting(), first.count() + other.count(), first.seed(), first.trace())));
        return List.copyOf(chosen.values());
    }

    /** One for each entry of {@code expect}, then one for each other kind, then the rest, each part by frequency. */
    private List<Example> inReadingOrder(List<Example> examples) {
        List<Example> byFrequency = examples.stream()
                .sorted(Comparator.comparingLong(Example::count).reversed())
                .toList();
        SortedMap<Integer, Example> byEntry = new TreeMap<>();
        byFrequency.forEach(example -> byEntry.putIfAbsent(expectations.rank(example.finding()), example));
        List<Example> ordered =
                new ArrayList<>(byEntry.headMap(Integer.MAX_VALUE).values());
        for (Example example : byFrequency) {
            if (ordered.stream()
                    .noneMatch(
                            other -> other.finding().kind() == example.finding().kind())) {
                ordered.add(example);
            }
        }
        List<Example> rest = byFrequency.stream()
                .filter(example -> !ordered.contains(example))
                .toList();
        ordered.addAll(rest);
        return ordered;
    }

    private Trace shrink(Runner runner, List<Example> examples, int index) {
        Example example = examples.get(index);
        if (workers.interrupted().getAsBoolean()) {
            // A job scheduler kills soon after its signal, and a long schedule is better than none.
            return example.trace();
        }
        long steps = index < MAIN_FINDINGS
                ? MAIN_SHRINK_STEPS / Math.min(examples.size(), MAIN_FINDINGS)
                : OTHER_SHRINK_STEPS / (examples.size() - MAIN_FINDINGS);
        long affordable = steps / causes / Math.max(1, example.trace().outcome().steps());
        List<String> phrases = example.sighting().phrase().stream().toList();
        return runner.shrink(
                        example.trace().schedule(),
                        outcome -> Sighting.in(outcome, phrases).contains(example.sighting()),
                        (int) Math.max(FEWEST_SHRINK_RUNS, Math.min(MOST_SHRINK_RUNS, affordable)))
                .orElse(example.trace());
    }

    private CountedFinding save(Example example, Trace shrunk) {
        Optional<Path> file = archive.saves()
                ? archive.save(
                        target.subject().name(),
                        new SavedFailure(
                                target.scenario().map(ScenarioTarget::pinned),
                                example.sighting().signature(),
                                example.findingIn(shrunk).message(),
                                shrunk.schedule()))
                : Optional.empty();
        return new CountedFinding(
                example.finding(),
                example.earlierDamage(),
                example.count(),
                example.seed(),
                shrunk,
                file,
                target.scenario()
                        .flatMap(scenario -> command(scenario.recipe(), example.seed(), file))
                        .orElse(""));
    }

    private Optional<String> command(Recipe recipe, OptionalLong seed, Optional<Path> file) {
        return seed.isPresent() && !recipe.argument().isEmpty()
                ? Optional.of(archive.replayCommand(recipe, seed.getAsLong()))
                : file.map(archive::replayCommand);
    }
}
