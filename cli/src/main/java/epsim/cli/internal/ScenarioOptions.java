package epsim.cli.internal;

import epsim.core.Options;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What a scenario is run on, and how each run is made. */
final class ScenarioOptions {
    @Option(names = "--provider", paramLabel = "NAME", description = "Moves the scenario to another provider.")
    private Optional<String> provider = Optional.empty();

    @Option(
            names = "--provider-version",
            paramLabel = "V",
            description = "A release, a catalogued commit, latest or main, in place of the file's version and fixes.")
    private Optional<String> version = Optional.empty();

    @Option(names = "--with-fix", paramLabel = "ID", split = ",", description = "Switches a fix on, by id or commit.")
    private List<String> withFixes = new ArrayList<>();

    @Option(names = "--without-fix", paramLabel = "ID", split = ",", description = "Switches a fix off.")
    private List<String> withoutFixes = new ArrayList<>();

    @Option(
            names = "--fault",
            paramLabel = "FAULT",
            split = ",",
            description = "Lets a fault happen too: peer-dies, peer-restarts:PEER, allocation-fails:TIMES and so on.")
    private List<String> faults = new ArrayList<>();

    @Option(names = "--memory", paramLabel = "MODE", description = "asan, glibc or any.")
    private Optional<Options.Memory> memory = Optional.empty();

    @Option(names = "--races", description = "Also reports data races.")
    private boolean races;

    @Option(names = "--strategy", paramLabel = "NAME", description = "mix (the default), random, pct or pos.")
    private Optional<Options.Strategy> strategy = Optional.empty();

    @Option(
            names = "--switch-at",
            paramLabel = "WHERE",
            description = "Where threads may switch: calls, locks, accesses or any (the default).")
    private Optional<Options.Switching> switching = Optional.empty();

    @Option(
            names = "--step-limit",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Gives a run up as inconclusive after N steps.")
    private Optional<Integer> stepLimit = Optional.empty();

    @Option(
            names = "--platform-threads",
            description = "Uses platform threads even where continuations exist. Slower; the runs are the same.")
    private boolean platformThreads;

    /** Whether an option was given that only steers which runs are made. */
    boolean changesTheSearch() {
        return memory.isPresent() || strategy.isPresent() || switching.isPresent();
    }

    Overrides overrides() {
        return over(Overrides.NONE);
    }

    /** These options on top of those that a file recorded. */
    private Overrides over(Overrides recorded) {
        Options base = recorded.options();
        boolean moved = provider.isPresent()
                && recorded.provider().filter(provider.get()::equalsIgnoreCase).isEmpty();
        boolean keepsFixes = !moved && version.isEmpty();
        return new Overrides(
                provider.or(recorded::provider),
                moved ? version : version.or(recorded::version),
                join(keepsFixes ? recorded.withFixes() : List.of(), withFixes, withoutFixes),
                join(keepsFixes ? recorded.withoutFixes() : List.of(), withoutFixes, withFixes),
                moved ? Map.of() : recorded.settings(),
                memory.or(recorded::memory),
                base.withStrategy(strategy.orElse(base.strategy()))
                        .withSwitching(switching.orElse(base.switching()))
                        .withStepLimit(stepLimit.orElse(base.stepLimit()))
                        .withRaces(races || base.races())
                        .withThreads(platformThreads ? Options.Threads.PLATFORM : Options.Threads.FASTEST),
                Stream.concat(recorded.faults().stream(), faults.stream())
                        .distinct()
                        .toList());
    }

    ScenarioTarget target(Recipe recipe, Providers providers) {
        return new ScenarioTarget(recipe.with(over(recipe.overrides())), providers);
    }

    /** As {@link #target}, on {@code release} unless another version was asked for. */
    ScenarioTarget targetOn(String release, Recipe recipe, Providers providers) {
        Overrides chosen = over(recipe.overrides());
        return new ScenarioTarget(
                recipe.with(
                        version.isPresent()
                                ? chosen
                                : chosen.withVersion(release).withFixes(withFixes, withoutFixes)),
                providers);
    }

    boolean namesVersion() {
        return version.isPresent();
    }

    private static List<String> join(List<String> recorded, List<String> added, List<String> overruled) {
        return Stream.concat(recorded.stream().filter(fix -> !overruled.contains(fix)), added.stream())
                .toList();
    }
}
