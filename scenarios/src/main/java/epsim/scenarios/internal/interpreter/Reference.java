package epsim.scenarios.internal.interpreter;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Where a name's object is found in a run. */
sealed interface Reference {
    /** How many objects it stands for: more than one for {@code sender[*].ep}. */
    int count();

    Slot slot(Actor actor, int copy);

    /** The one object, once it has been made; null if it never is. */
    default <T> @Nullable T await(Actor actor, Class<T> type) {
        return slot(actor, 0).await(actor, type);
    }

    /** A name of the running thread, which until it is first made may stand for the scenario's {@code outer}. */
    record Own(int index, OptionalInt outer) implements Reference {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public Slot slot(Actor actor, int copy) {
            Slot own = actor.slots[index];
            return outer.isPresent() && !own.isSet() ? actor.run.actors[Plan.MAIN].slots[outer.getAsInt()] : own;
        }
    }

    /** A name of the scenario, or of certain threads. */
    record Fixed(Plan.Actors owners, int index) implements Reference {
        @Override
        public int count() {
            return owners.count();
        }

        @Override
        public Slot slot(Actor actor, int copy) {
            return actor.run.actors[owners.first() + copy].slots[index];
        }
    }
}
