package epsim.jqwik;

import com.google.common.base.Suppliers;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.generate.Tape;
import epsim.explore.internal.hunt.Ground;
import epsim.explore.internal.shrink.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** What the applications of one arbitrary share. */
final class Subject {
    final Ground ground;

    /** Lends its memory to the runner of each application. */
    private final Runner first;

    /** So that a known bug is traced to its fix only once. */
    private final Set<List<Object>> catalogued = new HashSet<>();

    private final Supplier<Optional<Subject>> mended;

    Subject(Ground ground) {
        this.ground = ground;
        mended = Suppliers.memoize(() -> ground.mended().map(Subject::new));
        first = Settings.runner(ground.applications().blank().program(), ground.options());
    }

    Application generate(long seed) {
        return new Application(this, ground.applications().generate(Tape.random(seed)));
    }

    /** The same application with every catalogued fix on. Empty if the build lacks none. */
    Optional<Application> mend(Generated generated) {
        return mended.get()
                .map(other -> new Application(
                        other, other.ground.applications().generate(Tape.playing(generated.choices()))));
    }

    Runner runnerOf(Program program) {
        return first.with(program, ground.options());
    }

    boolean isCatalogued(Place place, Outcome outcome, BooleanSupplier isExplained) {
        List<Object> key = List.of(place, place.firstDamageIn(outcome));
        if (catalogued.contains(key)
                || ground.openBugs().showing(place, outcome).isPresent()
                || isExplained.getAsBoolean()) {
            catalogued.add(key);
            return true;
        }
        return false;
    }
}
