package epsim.jqwik;

import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.scenarios.internal.generate.Tape;
import epsim.scenarios.internal.hunt.Ground;
import epsim.scenarios.internal.hunt.Minimal;
import epsim.scenarios.internal.shrink.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What the applications of one arbitrary share. */
final class Subject {
    final Ground ground;

    /** Lends its memory to the runner of each application. */
    private final Runner first;

    /** So that a known bug is shrunk and traced to its fix only once. */
    private final Set<List<Object>> catalogued = new HashSet<>();

    Subject(Ground ground) {
        this.ground = ground;
        first = Settings.runner(ground.applications().blank().program(), ground.options());
    }

    Application generate(long seed) {
        return new Application(this, ground.applications().generate(Tape.random(seed)));
    }

    Runner runnerOf(Program program) {
        return first.with(program, ground.options());
    }

    boolean isCatalogued(Place place, Outcome outcome, Supplier<Minimal> minimal) {
        List<Object> key = List.of(place, place.firstDamageIn(outcome));
        if (catalogued.contains(key)
                || ground.openBugs().showing(place, outcome).isPresent()
                || minimal.get().isCatalogued()) {
            catalogued.add(key);
            return true;
        }
        return false;
    }
}
