package epsim.bench.internal;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Guidance;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Judge;
import epsim.explore.internal.known.KnownBugs;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.workers.Workers;
import epsim.models.Build;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Hunts for the bug that one fix mends, on the first release that has the fix, with that fix off. Where that release lacks
 * the faulty code, the bug's bundled scenario names a later one, and the hunt takes that. A release has other bugs too, so a failure counts only if the fix removes it, by the experiment of {@code --allow known}.
 */
final class FixHunt {
    /** Another bug can fail in the same place, so one trial of a place is too few. */
    private static final int TRIALS_PER_PLACE = 5;

    /** A hunt tries hundreds of failures of other bugs, and one that is rare could pass a shorter trial by chance. */
    private static final int SEEDS_WITH_FIX = 3_000;

    /** {@code seconds} is the processor time of the search, without the trials of the fix. */
    record Result(boolean found, long runs, double seconds) {}

    final String name;
    final Fix fix;

    /** Whether a bundled scenario shows the fix's bug under this hunt's provider. */
    final boolean isBundled;

    private final String provider;
    private final Providers providers;
    private final HuntTarget without;
    private final HuntTarget with;
    private final Judge judge;

    private FixHunt(String provider, Fix fix, Providers providers, Options options) {
        name = provider + " `" + fix.id() + "`";
        this.fix = fix;
        this.provider = provider;
        this.providers = providers;
        Catalogue catalogue = providers.catalogue(providers.named(provider));
        List<Scenario> bundled = bundledScenarios(provider, fix, providers);
        isBundled = !bundled.isEmpty();
        String version = bundled.stream()
                .filter(scenario -> scenario.withoutFixes().contains(fix.id()))
                .map(Scenario::version)
                .findFirst()
                .orElseGet(() -> firstVersionWith(fix, catalogue));
        Build build = catalogue.revision(version).build();
        List<String> off = List.copyOf(Sets.difference(
                build.changes(), catalogue.withoutFix(build, fix).changes()));
        List<String> others = off.stream().filter(id -> !id.equals(fix.id())).toList();
        Overrides release = Overrides.of(options).withVersion(version);
        without = new HuntTarget(provider, release.withFixes(List.of(), off), providers);
        with = new HuntTarget(provider, release.withFixes(List.of(fix.id()), others), providers);
        judge = new Judge(Workers.of(1), without.applications().blank(), without.options(), List.of(fix));
    }

    /** One for each of the provider's upstream fixes. */
    static List<FixHunt> allOf(String provider, Providers providers) {
        return providers.catalogue(providers.named(provider)).fixes().stream()
                .filter(fix -> fix.kind() == Fix.Kind.FIX)
                .map(fix -> new FixHunt(provider, fix, providers, Options.defaults()))
                .toList();
    }

    /** The same hunt under {@code --races}. */
    FixHunt withRaces() {
        return new FixHunt(provider, fix, providers, Options.defaults().withRaces(true));
    }

    private static List<Scenario> bundledScenarios(String provider, Fix fix, Providers providers) {
        ScenarioFinder finder = new ScenarioFinder(providers);
        return KnownBugs.describe(Applications.blank(provider, Overrides.NONE, providers), fix)
                .bug()
                .scenarios()
                .stream()
                .flatMap(name -> finder.bundled(name).stream())
                .map(Recipe::scenario)
                .filter(scenario -> scenario.provider().equals(provider))
                .toList();
    }

    private static String firstVersionWith(Fix fix, Catalogue catalogue) {
        return catalogue.releases().stream()
                .filter(release -> release.covered())
                .map(release -> release.version().toString())
                .filter(version -> catalogue.revision(version).build().has(fix.id()))
                .findFirst()
                .orElse("main");
    }

    /** On the calling thread. */
    Result search(Guidance guidance, long mostRuns) {
        return search(guidance, mostRuns, Double.POSITIVE_INFINITY);
    }

    Result search(Guidance guidance, long mostRuns, double mostSeconds) {
        SeedSeries seeds = guidance.seeds(without, Budget.of(mostRuns), new FailureWriter(without, Archive.none()));
        Runner memory = without.runnerOf(without.applicationOf(1).application());
        Multiset<Place> trials = HashMultiset.create();
        double seconds = 0;
        for (long batch = 0; batch < seeds.batches(); batch++) {
            double start = processorSeconds();
            Runner runner = seeds.runnerFor(batch, memory);
            Map<FailureMode, Long> firstRuns = new LinkedHashMap<>();
            for (long run = seeds.firstSeed(batch); run < seeds.endSeed(batch); run++) {
                for (FailureMode failure : FailureMode.in(seeds.run(runner, batch, run), List.of())) {
                    firstRuns.putIfAbsent(failure, run);
                }
            }
            seconds += processorSeconds() - start;
            for (Map.Entry<FailureMode, Long> first : firstRuns.entrySet()) {
                if (isRemoved(runner, first.getKey(), seeds.seedInPlaceOf(batch, first.getValue()), trials)) {
                    return new Result(true, first.getValue(), seconds);
                }
            }
            start = processorSeconds();
            seeds.ended(batch);
            seconds += processorSeconds() - start;
            if (seconds > mostSeconds) {
                return new Result(false, seeds.endSeed(batch) - 1, seconds);
            }
        }
        return new Result(false, mostRuns, seconds);
    }

    private boolean isRemoved(Runner runner, FailureMode failure, long seed, Multiset<Place> trials) {
        Place place = Place.of(failure.signature());
        if (trials.count(place) >= TRIALS_PER_PLACE) {
            return false;
        }
        Scenario application = without.applicationOf(seed).application();
        long runSeed = HuntTarget.runSeedOf(seed);
        Program fixed = with.applications().program(application);
        if (place.isIn(runner.with(fixed, with.options()).run(runSeed))) {
            return false;
        }
        trials.add(place);
        if (!judge.removes(runner, new Judge.Suspect(failure, application, runSeed))) {
            return false;
        }
        Runner withFix = runner.with(fixed, with.options());
        return LongStream.rangeClosed(1, SEEDS_WITH_FIX).mapToObj(withFix::run).noneMatch(place::isIn);
    }

    private static double processorSeconds() {
        return (double) ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
