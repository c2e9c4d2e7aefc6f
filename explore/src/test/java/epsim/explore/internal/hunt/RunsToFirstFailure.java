package epsim.explore.internal.hunt;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import epsim.core.Finding;
import epsim.core.internal.Runner;
import epsim.explore.internal.identity.Place;
import epsim.formats.internal.text.Words;
import epsim.models.Build;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Headline;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Prints how many runs a hunt needs to find the bug that each fix mends. Arguments: a provider, the most runs, and fixes (default: all).
 *
 * <p>A release has other bugs too, so a failure counts only if its application shows it often without the fix and never
 * with it.
 */
public final class RunsToFirstFailure {
    /** A failure that the fix leaves alone goes unseen in as many runs with a chance of about 2^-12. */
    private static final int SIGHTINGS = 12;

    private static final int MOST_TRIAL_RUNS = 6_000;
    private static final int MOST_UNDECIDED_TRIALS = 3;

    private final HuntTarget without;
    private final HuntTarget with;
    private final Multiset<Place> undecided = HashMultiset.create();

    private RunsToFirstFailure(HuntTarget without, HuntTarget with) {
        this.without = without;
        this.with = with;
    }

    public static void main(String[] arguments) {
        Providers providers = Providers.load();
        String provider = arguments[0];
        Catalogue catalogue = providers.catalogue(providers.named(provider));
        List<Fix> fixes = arguments.length > 2
                ? Arrays.stream(arguments).skip(2).map(catalogue::fix).toList()
                : catalogue.fixes().stream()
                        .filter(fix -> fix.kind() == Fix.Kind.FIX)
                        .toList();
        for (Fix fix : fixes) {
            String version = firstVersionWith(fix, catalogue);
            Build build = catalogue.revision(version).build();
            List<String> off = List.copyOf(Sets.difference(
                    build.changes(), catalogue.withoutFix(build, fix).changes()));
            List<String> others =
                    off.stream().filter(id -> !id.equals(fix.id())).toList();
            Overrides release = Overrides.NONE.withVersion(version);
            String found = new RunsToFirstFailure(
                            new HuntTarget(provider, release.withFixes(List.of(), off), providers),
                            new HuntTarget(provider, release.withFixes(List.of(fix.id()), others), providers))
                    .search(Long.parseLong(arguments[1]));
            System.out.println("| `" + fix.id() + "` | " + version
                    + (others.isEmpty() ? "" : " without " + String.join(", ", others)) + " | " + found + " |");
        }
    }

    private static String firstVersionWith(Fix fix, Catalogue catalogue) {
        return catalogue.releases().stream()
                .filter(release -> release.covered())
                .map(release -> release.version().toString())
                .filter(version -> catalogue.revision(version).build().has(fix.id()))
                .findFirst()
                .orElse("main");
    }

    private String search(long mostRuns) {
        for (long first = 1; first <= mostRuns; first += HuntTarget.SEEDS_PER_APPLICATION) {
            Scenario application = without.applicationOf(first).application();
            Runner runner = without.runnerOf(application);
            Set<Place> tried = new HashSet<>();
            for (long seed = first; seed < first + HuntTarget.SEEDS_PER_APPLICATION; seed++) {
                for (Finding finding : runner.run(HuntTarget.runSeedOf(seed)).findings()) {
                    Place place = Place.of(finding);
                    if (tried.add(place) && isRemoved(place, runner, with.runnerOf(application), seed)) {
                        return Words.number(seed) + " | " + Headline.of(finding.signature());
                    }
                }
            }
        }
        return "none in " + Words.number(mostRuns) + " |";
    }

    private boolean isRemoved(Place place, Runner broken, Runner mended, long seed) {
        if (undecided.count(place) >= MOST_UNDECIDED_TRIALS || place.isIn(mended.run(HuntTarget.runSeedOf(seed)))) {
            return false;
        }
        int seen = 0;
        for (int trial = 1; trial <= MOST_TRIAL_RUNS; trial++) {
            if (place.isIn(mended.run(trial))) {
                return false;
            }
            if (place.isIn(broken.run(trial)) && ++seen == SIGHTINGS) {
                return true;
            }
        }
        undecided.add(place);
        return false;
    }
}
