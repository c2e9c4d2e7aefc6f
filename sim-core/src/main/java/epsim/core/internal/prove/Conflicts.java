package epsim.core.internal.prove;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Finds the uses of shared objects that another actor can notice or affect. They are judged over all runs, so a run that
 * stops at a visited state hides none. Workers share it.
 */
final class Conflicts {
    private final SetMultimap<Long, Use> usesByObject = LinkedHashMultimap.create();
    private final Set<Use> conflicting = new LinkedHashSet<>();
    private final Set<Use> passed = new LinkedHashSet<>();
    private final Set<Use> wronglyPassed = new LinkedHashSet<>();

    /** Takes in a step that has been made. */
    synchronized void add(RunningStep step) {
        for (Use use : step.passedUses) {
            if (passed.add(use) && conflicting.contains(use)) {
                wronglyPassed.add(use);
            }
        }
        for (Use use : step.uses) {
            if (usesByObject.put(use.object(), use)) {
                for (Use other : usesByObject.get(use.object())) {
                    if (use.conflictsWith(other)) {
                        addConflicting(use);
                        addConflicting(other);
                    }
                }
            }
        }
    }

    /** The uses at which steps have to end. They are as before unless a step went on after one that conflicts. */
    synchronized Set<Use> revise(Set<Use> before) {
        return before.containsAll(wronglyPassed) ? before : Set.copyOf(conflicting);
    }

    private void addConflicting(Use use) {
        if (conflicting.add(use) && passed.contains(use)) {
            wronglyPassed.add(use);
        }
    }
}
