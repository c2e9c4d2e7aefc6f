package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A thread that owns endpoints, or the main thread if there is no other. */
final class OwningThread {
    final String name;
    final boolean isMain;

    /** Opens the domains and queues that only this thread knows. */
    final List<Step> opening = new ArrayList<>();

    /** For each endpoint, the part of its lifecycle that this thread sees to. */
    final List<List<Step>> lifecycles = new ArrayList<>();

    OwningThread(String name, boolean isMain) {
        this.name = name;
        this.isMain = isMain;
    }

    /** What others call an object that this thread has made. */
    Name nameOf(String object) {
        return isMain ? Name.of(object) : Name.in(name, Name.Owner.ONLY_COPY, object);
    }

    /** The lifecycles one after the other, as in close and reopen, or shuffled into each other. */
    List<Step> interleave(Choices choices) {
        int switchPercent = lifecycles.size() > 1 ? choices.pick(List.of(0, 30, 70)) : 0;
        List<Deque<Step>> rest = new ArrayList<>();
        lifecycles.stream()
                .filter(lifecycle -> !lifecycle.isEmpty())
                .forEach(lifecycle -> rest.add(new ArrayDeque<>(lifecycle)));
        List<Step> steps = new ArrayList<>();
        int current = 0;
        while (!rest.isEmpty()) {
            steps.add(rest.get(current).remove());
            if (rest.get(current).isEmpty()) {
                rest.remove(current);
                current = 0;
            } else if (rest.size() > 1 && choices.chance(switchPercent)) {
                current = choices.below(rest.size());
            }
        }
        return steps;
    }
}
