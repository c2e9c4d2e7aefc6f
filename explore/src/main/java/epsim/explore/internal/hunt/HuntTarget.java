package epsim.explore.internal.hunt;

import epsim.core.Heap;
import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.scenarios.internal.recipe.StepLines;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a hunt runs, and what each of its seeds stands for: an application, and a run of it. */
public final class HuntTarget {
    /** So many consecutive seeds share an application: enough to pay for preparing it, and few enough to try many. */
    public static final int SEEDS_PER_APPLICATION = 16;

    /** Runs take their seeds from a short range, so that a sweep of a saved application soon comes to the same run. */
    static final long RUN_SEEDS = 5_000;

    /** A generated application needs some hundreds of steps, so far fewer than the usual limit will do. */
    private static final int STEP_LIMIT = 200_000;

    private final Applications applications;
    private final Providers providers;

    /** Throws {@code BadInputException} if no generator knows the provider, and what the catalogue throws. */
    public HuntTarget(String provider, Overrides overrides, Providers providers) {
        this.applications = Applications.of(provider, overrides, providers);
        this.providers = providers;
    }

    public Applications applications() {
        return applications;
    }

    /** The same hunt with every catalogued fix on. Empty if this one lacks none. */
    public Optional<HuntTarget> withAllFixes() {
        ScenarioTarget blank = applications.blank();
        List<Fix> fixes = blank.allMissingFixes();
        return fixes.isEmpty()
                ? Optional.empty()
                : Optional.of(new HuntTarget(blank.provider().name(), blank.overridesWith(fixes), providers));
    }

    public Generated applicationOf(long seed) {
        return new Lineage(applicationNumber(seed)).generate(applications);
    }

    /** Seeds 1 to {@link #SEEDS_PER_APPLICATION} have application 0. */
    static long applicationNumber(long seed) {
        return Math.floorDiv(seed - 1, SEEDS_PER_APPLICATION);
    }

    static long firstSeedOf(Lineage application) {
        return application.number() * SEEDS_PER_APPLICATION + 1;
    }

    public static long runSeedOf(long seed) {
        return Math.floorMod(seed - 1, RUN_SEEDS) + 1;
    }

    public Options options() {
        Options chosen = applications.blank().options();
        return chosen.stepLimit() == Options.defaults().stepLimit() ? chosen.withStepLimit(STEP_LIMIT) : chosen;
    }

    public Runner runnerOf(Scenario application) {
        return new Runner(applications.program(application), options());
    }

    /** An application as {@code run} would see it. {@code argument} is its file, or empty. */
    public ScenarioTarget asScenario(String name, String argument, Scenario application) {
        Options chosen = applications.blank().recipe().overrides().options();
        return new ScenarioTarget(new Recipe(name, argument, application, Overrides.of(chosen)), providers);
    }

    /** An application that was written to a file. It has the file's lines, and its names still mean nothing. */
    Scenario readBack(String file, String text) {
        Scenario read = new ScenarioLoader(providers).load(file, text);
        return StepLines.of(read)
                .map(lines -> lines.placeIn(read, new Origin(file, true)))
                .orElse(read);
    }

    /** Stands for all applications at once: it has the hunt's name and options, and allows every fault point. */
    Target whole() {
        ScenarioTarget blank = applications.blank();
        List<Step> points = Stream.concat(Stream.of(Heap.ALLOCATION_FAILS), blank.provider().faultPoints().stream())
                .map(name -> Step.faultPoint(name, 1))
                .toList();
        Scenario all = blank.resolved().toBuilder().faults(points).build();
        return new ScenarioTarget(new Recipe(blank.recipe().name(), "", all, Overrides.of(options())), providers);
    }
}
