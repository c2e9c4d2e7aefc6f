package epsim.scenarios.internal.hunt;

import com.google.common.base.Suppliers;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.shrink.Place;
import epsim.scenarios.internal.sweep.Expectations;
import epsim.scenarios.internal.sweep.ScenarioTarget;
import epsim.scenarios.internal.sweep.Workers;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bundled scenarios of one provider that show a bug which upstream has not fixed. */
public final class OpenBugs {
    private static final long MOST_SEEDS = 1_000;

    /** {@code causes} holds each place and each first broken invariant that the scenario's own runs show. */
    private record Bug(ScenarioTarget target, Supplier<Set<Object>> causes) {
        String name() {
            return target.recipe().name();
        }
    }

    private final List<Bug> bugs;

    public OpenBugs(String provider, Providers providers) {
        ScenarioFinder finder = new ScenarioFinder(providers);
        bugs = Bundled.names().stream()
                .flatMap(name -> finder.bundled(name).stream())
                .filter(recipe -> recipe.scenario().status().isPresent()
                        && recipe.scenario().provider().equals(provider))
                .map(recipe -> new ScenarioTarget(recipe, providers))
                .map(target -> new Bug(target, Suppliers.memoize(() -> sweep(target))))
                .toList();
    }

    /** The scenario that expects this failure, or else one whose runs fail there or begin with the same damage. */
    public Optional<String> showing(Place place, Outcome outcome) {
        Set<Object> causes = causesOf(place, outcome);
        return bugs.stream()
                .filter(bug -> expects(bug, place, outcome))
                .findFirst()
                .or(() -> bugs.stream()
                        .filter(bug -> !Collections.disjoint(bug.causes().get(), causes))
                        .findFirst())
                .map(Bug::name);
    }

    /** An entry with no stack would take in every failure of its kind. */
    private static boolean expects(Bug bug, Place place, Outcome outcome) {
        return bug.target().expectations().stream()
                .anyMatch(entry -> entry instanceof Expectation.Failure failure
                        && failure.kind() == place.kind()
                        && !failure.stack().isEmpty()
                        && Expectations.isShownBy(entry, outcome));
    }

    private static Set<Object> sweep(ScenarioTarget target) {
        return Workers.of(1).call(target.recipe().name(), target, runner -> {
            Set<Object> causes = new HashSet<>();
            for (long seed = 1; seed <= Math.min(target.seeds(), MOST_SEEDS); seed++) {
                Outcome outcome = runner.run(seed);
                outcome.findings().forEach(finding -> causes.addAll(causesOf(Place.of(finding), outcome)));
            }
            return causes;
        });
    }

    private static Set<Object> causesOf(Place place, Outcome outcome) {
        // Every unexpected result is found in one function, so only an entry's message tells them apart.
        Stream<Place> places = place.kind() == Finding.Kind.ASSERTION ? Stream.empty() : Stream.of(place);
        return Stream.concat(places, place.firstDamageIn(outcome).stream()).collect(Collectors.toSet());
    }
}
