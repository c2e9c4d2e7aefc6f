package epsim.explore.internal.hunt;

import com.google.common.base.Suppliers;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.Build;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bundled scenarios that show a bug which upstream has not fixed, and which one build of a provider has. */
public final class OpenBugs {
    private static final long MOST_SEEDS = 1_000;

    /** A scenario with more entries also tolerates its neighbours' failures. */
    private static final Comparator<Bug> MOST_TELLING_FIRST = Comparator.comparingInt(
                    (Bug bug) -> bug.target().expectations().size())
            .thenComparing(bug -> !bug.target().resolved().status().equals(Optional.of(Scenario.Status.CONFIRMED)));

    /**
     * One scenario.
     *
     * @param sameGeneration whether it was written for the hunted generation, so that its entries hold there
     * @param causes each place and each first broken invariant that its runs on the hunted generation show
     */
    private record Bug(ScenarioTarget target, boolean sameGeneration, Supplier<Set<Object>> causes) {
        String name() {
            return target.recipe().name();
        }

        /** The first entry is the scenario's subject. */
        Optional<Expectation> subject() {
            return target.expectations().stream().findFirst();
        }

        /** The ids of our own fixes that end it; none if there is no such fix. */
        List<String> fixes() {
            return subject().stream()
                    .flatMap(entry -> target.missingFixes(entry).stream())
                    .map(Fix::id)
                    .toList();
        }

        boolean isIn(Build build) {
            return fixes().isEmpty() || !fixes().stream().allMatch(build::has);
        }

        boolean isOfKind(Finding.Kind kind) {
            return subject().orElse(null) instanceof Expectation.Failure failure && failure.kind() == kind;
        }

        /** An entry with no stack would take in every failure of its kind. */
        boolean expects(Place place, Outcome outcome) {
            return sameGeneration
                    && target.expectations().stream()
                            .anyMatch(entry -> entry instanceof Expectation.Failure failure
                                    && failure.kind() == place.kind()
                                    && !failure.stack().isEmpty()
                                    && entry.isShownBy(outcome));
        }
    }

    private final List<Bug> bugs;

    OpenBugs(ScenarioTarget hunted, Providers providers) {
        ScenarioFinder finder = new ScenarioFinder(providers);
        bugs = Bundled.names().stream()
                .flatMap(name -> finder.bundled(name).stream())
                .filter(recipe -> recipe.scenario().status().isPresent()
                        && recipe.scenario().provider().equals(hunted.provider().name()))
                .map(recipe -> new ScenarioTarget(recipe, providers))
                .map(target -> bugOf(target, hunted))
                .filter(bug -> bug.isIn(hunted.build()))
                .sorted(MOST_TELLING_FIRST)
                .toList();
    }

    /** The scenario that expects this failure, or else one whose runs fail there or begin with the same damage. */
    public Optional<String> showing(Place place, Outcome outcome) {
        return mostLike(bugs, place, outcome).map(Bug::name);
    }

    /** As {@link #showing}, but if fixes are known to remove the failure, only a bug that they end comes into question. */
    Optional<String> showing(Place place, Outcome outcome, Remedy remedy) {
        if (!(remedy instanceof Remedy.Fixed fixed)) {
            // Sharing a vague place with a scenario's runs is too little to name it.
            return mostLike(bugs, place, outcome)
                    .filter(bug -> !place.isVague() || bug.expects(place, outcome))
                    .map(Bug::name);
        }
        List<Bug> ended = bugs.stream()
                .filter(bug ->
                        fixed.fixes().stream().anyMatch(fix -> bug.fixes().contains(fix.id())))
                .toList();
        return onlyOne(ended.stream())
                .or(() -> mostLike(ended, place, outcome))
                .or(() -> onlyOne(ended.stream().filter(bug -> bug.isOfKind(place.kind()))))
                .map(Bug::name);
    }

    private static Optional<Bug> onlyOne(Stream<Bug> candidates) {
        List<Bug> all = candidates.toList();
        return all.stream().filter(unused -> all.size() == 1).findFirst();
    }

    private static Optional<Bug> mostLike(List<Bug> candidates, Place place, Outcome outcome) {
        Set<Object> causes = causesOf(place, outcome);
        return candidates.stream()
                .filter(bug -> bug.expects(place, outcome))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(bug -> !Collections.disjoint(bug.causes().get(), causes))
                        .findFirst());
    }

    private static Bug bugOf(ScenarioTarget scenario, ScenarioTarget hunted) {
        boolean same = scenario.build().generation().equals(hunted.build().generation());
        String version = hunted.resolved().version();
        return new Bug(scenario, same, Suppliers.memoize(() -> same ? sweep(scenario) : sweepOn(version, scenario)));
    }

    private static Set<Object> sweepOn(String version, ScenarioTarget scenario) {
        try {
            return sweep(scenario.with(Overrides.NONE.withVersion(version)));
        } catch (ScenarioException needsWhatThisVersionLacks) {
            return Set.of();
        }
    }

    private static Set<Object> sweep(ScenarioTarget target) {
        Set<Object> causes = new HashSet<>();
        Sweeps.firstHit(Workers.of(1), target, Budget.of(Math.min(target.seeds(), MOST_SEEDS)), outcome -> {
            outcome.findings().forEach(finding -> causes.addAll(causesOf(Place.of(finding), outcome)));
            return false;
        });
        return causes;
    }

    private static Set<Object> causesOf(Place place, Outcome outcome) {
        // Every unexpected result is found in one function, so only an entry's message tells them apart.
        Stream<Place> places = place.kind() == Finding.Kind.ASSERTION ? Stream.empty() : Stream.of(place);
        return Stream.concat(places, place.firstDamageIn(outcome).stream()).collect(Collectors.toSet());
    }
}
