package epsim.scenarios.internal.interpreter.actions;

import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.NamedMemory;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import java.time.Duration;

/** The steps that concern the application's own memory, signals and time, and call no library. */
public final class ApplicationActions {
    private ApplicationActions() {}

    public static Action signal(Scope scope, Step step) {
        Reference signal = scope.reference(Name.of(step.name()));
        return thread -> {
            thread.sim().call(() -> "signals " + step.name());
            signal.variable(thread, 0).set(step);
        };
    }

    public static Action allocate(Scope scope, Step step) {
        Definition name = scope.definition(step.name());
        long size = step.get(Keys.CAPACITY);
        return thread -> {
            Buffer buffer = new Buffer(name.begin(thread), size, scope.traits().freesConcurrently);
            thread.run().objects().add(buffer);
            name.in(thread).set(buffer);
        };
    }

    public static Action free(Scope scope, Step step) {
        Reference reference = scope.reference(step.get(Keys.MEMORY));
        return thread -> {
            NamedMemory memory = reference.await(thread, NamedMemory.class);
            if (memory != null) {
                memory.free(thread);
            }
        };
    }

    public static Action newMutex(Scope scope, Step step) {
        Definition name = scope.definition(step.name());
        return thread ->
                name.in(thread).set(thread.sim().mutex(name.begin(thread).fullName()));
    }

    public static Action sleep(Duration time) {
        return thread -> {
            thread.sim().note(() -> "sleeps " + Values.spellTime(time));
            thread.sim().sleep(time);
        };
    }
}
