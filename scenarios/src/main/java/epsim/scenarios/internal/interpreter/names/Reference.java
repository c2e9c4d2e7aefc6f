package epsim.scenarios.internal.interpreter.names;

import epsim.scenarios.internal.interpreter.play.CompiledScenario;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.interpreter.play.Variable;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Where a name's object is found in a run. */
public sealed interface Reference {
    /** How many objects it stands for: more than one for {@code sender[*].ep}. */
    int count();

    Variable variable(ScenarioThread thread, int copy);

    /** The one object, once it has been made; null if it never is. */
    default <T> @Nullable T await(ScenarioThread thread, Class<T> type) {
        return variable(thread, 0).await(thread, type);
    }

    /** A name of the running thread, which until it is first made may stand for the scenario's {@code outer}. */
    record Own(int index, OptionalInt outer) implements Reference {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public Variable variable(ScenarioThread thread, int copy) {
            Variable own = thread.variable(index);
            return outer.isPresent() && !own.isSet()
                    ? thread.run().thread(CompiledScenario.MAIN).variable(outer.getAsInt())
                    : own;
        }
    }

    /** A name of the scenario, or of certain threads. */
    record Fixed(ScenarioIndex.Copies owners, int index) implements Reference {
        @Override
        public int count() {
            return owners.count();
        }

        @Override
        public Variable variable(ScenarioThread thread, int copy) {
            return thread.run().thread(owners.first() + copy).variable(index);
        }
    }
}
