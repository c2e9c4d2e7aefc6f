package epsim.core.internal.prove;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ThreadActor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the running step has done. It may go on until it does something that others can notice. Before that it has only
 * taken locks and done what conflicts with nobody, and all of that could as well be done later (Lipton, 1975).
 */
final class RunningStep {
    /** Empty for a step of a run's prefix, which has been checked already. */
    final Set<Use> uses = new LinkedHashSet<>();

    /** Those of them after which the step went on past a switch point. */
    final Set<Use> passedUses = new LinkedHashSet<>();

    final Set<HeapAccess> heapAccesses = new LinkedHashSet<>();

    private final Set<Use> knownConflicts;
    private final Map<Long, List<Long>> locksByThread = new LinkedHashMap<>();
    private final List<Use> usesSinceSwitchPoint = new ArrayList<>();
    private long actor = ThreadActor.MAIN_ID;
    private List<Long> locks = List.of();
    private boolean noticeable;
    private boolean isNew;
    private boolean hasLocked;

    RunningStep(Set<Use> knownConflicts, boolean isNew) {
        this.knownConflicts = knownConflicts;
        this.isNew = isNew;
    }

    void begin(Actor next, boolean isNewStep) {
        actor = next instanceof ThreadActor ? next.id : Use.EVENT;
        locks = locksByThread.getOrDefault(actor, List.of());
        noticeable = false;
        hasLocked = false;
        isNew = isNewStep;
        uses.clear();
        passedUses.clear();
        usesSinceSwitchPoint.clear();
        heapAccesses.clear();
    }

    /** False for a step of the prefix, which is in the tree already. */
    boolean isNew() {
        return isNew;
    }

    boolean isEvent() {
        return actor == Use.EVENT;
    }

    boolean isNoticeable() {
        return noticeable;
    }

    void becomeNoticeable() {
        noticeable = true;
    }

    void passSwitchPoint() {
        passedUses.addAll(usesSinceSwitchPoint);
        usesSinceSwitchPoint.clear();
    }

    boolean hasLocked() {
        return hasLocked;
    }

    List<Long> heldLocks() {
        return locks;
    }

    void use(long object, boolean write) {
        use(object, write, actor);
    }

    void useInHeap(long object, boolean write) {
        use(object, write, isEvent() ? Use.EVENT : Use.ANY_THREAD);
    }

    /** As for the race detector, the accesses of events do not count. */
    void access(long block, long address, int bytes, @Nullable Field field, boolean write) {
        if (isNew && !isEvent()) {
            heapAccesses.add(new HeapAccess(block, address, bytes, field, write, locks));
        }
    }

    /** {@code isAlone} says that no other actor exists, now or unordered in the past. */
    void locked(long lock, boolean isAlone) {
        hasLocked = true;
        hold(ImmutableList.<Long>builder().addAll(locks).add(lock).build());
        if (isNew && !isAlone) {
            uses.add(useOf(lock));
        }
    }

    /** Only a thread that takes the same lock can notice its release. */
    void unlocked(long lock, boolean isAlone) {
        List<Long> rest = new ArrayList<>(locks);
        rest.remove(Long.valueOf(lock));
        hold(rest);
        if (!isAlone) {
            add(useOf(lock));
        }
    }

    private Use useOf(long lock) {
        return new Use(lock, true, actor, List.of());
    }

    private void hold(List<Long> held) {
        locks = held;
        locksByThread.put(actor, held);
    }

    private void use(long object, boolean write, long user) {
        add(new Use(object, write, user, locks));
    }

    private void add(Use use) {
        noticeable = noticeable || knownConflicts.contains(use);
        if (isNew) {
            uses.add(use);
            usesSinceSwitchPoint.add(use);
        }
    }
}
