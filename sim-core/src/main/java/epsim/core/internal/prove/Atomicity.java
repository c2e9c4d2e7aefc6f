package epsim.core.internal.prove;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Checks that it is safe to take each step in one piece. That is so if at most one of its stretches conflicts with
 * another actor, because the others can then be moved next to that one in any run (Lipton, 1975). Conflicts are judged
 * over all runs of a round, so a run that stops at a visited state hides none. Workers share it.
 */
final class Atomicity {
    private final Set<List<Stretch>> seen = ConcurrentHashMap.newKeySet();
    private final Set<List<Stretch>> divisible = new LinkedHashSet<>();
    private final SetMultimap<Long, Use> usesByObject = LinkedHashMultimap.create();
    private final Set<Use> conflicting = new LinkedHashSet<>();
    private final Set<Gap> unsafe = new LinkedHashSet<>();

    /** Takes in a step that has been made. */
    void add(List<Stretch> step) {
        if (!step.isEmpty() && seen.add(step)) {
            learn(step);
        }
    }

    /** The gaps at which steps have to be split. */
    synchronized Set<Gap> unsafeGaps() {
        return Set.copyOf(unsafe);
    }

    private synchronized void learn(List<Stretch> step) {
        int known = conflicting.size();
        step.forEach(stretch -> stretch.uses().forEach(this::learn));
        if (step.size() > 1) {
            divisible.add(step);
            check(step);
        }
        if (conflicting.size() > known) {
            divisible.forEach(this::check);
        }
    }

    private void learn(Use use) {
        if (usesByObject.put(use.object(), use)) {
            for (Use other : usesByObject.get(use.object())) {
                if (use.conflictsWith(other)) {
                    conflicting.add(use);
                    conflicting.add(other);
                }
            }
        }
    }

    private void check(List<Stretch> step) {
        boolean wasSeen = false;
        for (Stretch stretch : step) {
            boolean conflicts = stretch.contends() || stretch.uses().stream().anyMatch(conflicting::contains);
            if (wasSeen && conflicts) {
                unsafe.add(stretch.gap());
            }
            wasSeen |= conflicts || stretch.enables();
        }
    }
}
