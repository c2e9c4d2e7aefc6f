package epsim.core.internal.prove;

import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.EventActor;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.state.Mix;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit hash of the whole state of a run. A thread's locals cannot be read, but they are a function of what it has
 * read so far, so a hash of that, its knowledge, stands for them. An event starts by knowing what it captured.
 */
final class StateHash {
    final ContentHash contents = new ContentHash(this);
    private final List<ThreadActor> threads = new ArrayList<>();

    /** The sum of a term for each location that is not zero, each held lock and each pending event. */
    private long terms;

    /** The running actor's. The others keep theirs in {@link Actor#priority}. */
    long knowledge;

    private @Nullable Actor running;

    void learn(long value) {
        knowledge = Mix.of(knowledge, value);
    }

    void changed(long location, long before, long after) {
        if (before != after) {
            terms += term(location, after) - term(location, before);
        }
    }

    /** The number in an identity says nothing about which object it is; what its maker knew does. */
    void made(long identity) {
        learn(1);
        terms += Mix.of(~identity, knowledge);
    }

    void created(Actor actor) {
        learn(2);
        actor.priority = actor instanceof EventActor event ? Mix.of(contents.hash(event.body)) : Mix.of(knowledge);
        if (actor instanceof ThreadActor task) {
            threads.add(task);
            running = running == null ? task : running;
        } else {
            terms += actor.priority;
        }
    }

    void switchTo(Actor next) {
        save();
        running = next;
        knowledge = next.priority;
        if (next instanceof EventActor) {
            terms -= knowledge;
        }
        learn(3);
    }

    /** What an actor is called in this hash: it holds for equal states, whatever led to them. */
    static long keyOf(Actor actor) {
        return actor instanceof ThreadActor ? actor.id : actor.priority;
    }

    long value() {
        save();
        long hash = terms;
        for (ThreadActor thread : threads) {
            hash += thread.isOver() ? Mix.of(thread.id) : Mix.of(Mix.of(thread.id, thread.priority), thread.posture());
        }
        return hash;
    }

    private void save() {
        if (running instanceof ThreadActor) {
            running.priority = knowledge;
        }
    }

    private static long term(long location, long value) {
        return value == 0 ? 0 : Mix.of(location, value);
    }
}
