package epsim.core.internal.schedule;

import java.util.Arrays;

/** Actors in an order that depends on the run alone, with constant-time changes. An actor is in at most one set. */
public final class ActorSet {
    private Actor[] actors = new Actor[8];
    private int size;

    public int size() {
        return size;
    }

    public Actor get(int index) {
        return actors[index];
    }

    void add(Actor actor) {
        if (actor.position < 0) {
            if (size == actors.length) {
                actors = Arrays.copyOf(actors, size * 2);
            }
            actor.position = size;
            actors[size++] = actor;
        }
    }

    void remove(Actor actor) {
        if (actor.position >= 0) {
            Actor last = actors[--size];
            actors[actor.position] = last;
            last.position = actor.position;
            actor.position = -1;
        }
    }
}
