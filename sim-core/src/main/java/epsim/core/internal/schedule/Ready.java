package epsim.core.internal.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What can happen next. Faults are kept apart, because a random search has to put them off to reach late ones. */
public final class Ready {
    public final ActorSet actors = new ActorSet();
    public final ActorSet faults = new ActorSet();

    public int size() {
        return actors.size() + faults.size();
    }

    public Actor get(int index) {
        return index < actors.size() ? actors.get(index) : faults.get(index - actors.size());
    }

    ActorSet setOf(Actor member) {
        return member.isFault() ? faults : actors;
    }

    /** In order of creation. */
    public List<Actor> all() {
        List<Actor> all = new ArrayList<>(size());
        for (int i = 0; i < size(); i++) {
            all.add(get(i));
        }
        all.sort(Comparator.comparingInt(actor -> actor.serial));
        return all;
    }
}
