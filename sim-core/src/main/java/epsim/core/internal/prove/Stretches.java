package epsim.core.internal.prove;

import com.google.common.collect.ImmutableList;
import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.ThreadActor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts the steps of one run into stretches. One that others cannot notice is left out. */
final class Stretches {
    private final Map<Long, List<Long>> locksByThread = new LinkedHashMap<>();
    private final List<Stretch> finished = new ArrayList<>();
    private final Set<Use> uses = new LinkedHashSet<>();
    private long actor = ThreadActor.MAIN_ID;
    private List<Long> locks = List.of();
    private boolean hasUsed;
    private boolean gapIsAfterUse;
    private @Nullable Object gapBefore;
    private boolean contends;
    private boolean enables;

    /** Steps of a run's prefix have been checked already. */
    boolean gathering;

    void beginStep(Actor next) {
        actor = next instanceof ThreadActor ? next.id : Use.EVENT;
        locks = locksByThread.getOrDefault(actor, List.of());
        hasUsed = false;
        gapIsAfterUse = false;
        gapBefore = null;
    }

    /** The stretches of the step that has just ended. */
    List<Stretch> endStep() {
        endStretch();
        List<Stretch> step = List.copyOf(finished);
        finished.clear();
        return step;
    }

    boolean isInEvent() {
        return actor == Use.EVENT;
    }

    void reachGap(@Nullable Object target) {
        endStretch();
        gapIsAfterUse = hasUsed;
        gapBefore = target;
    }

    /** The gap that the step reached last. */
    Gap gap() {
        return Gap.of(gapIsAfterUse, gapBefore);
    }

    void use(long object, boolean write) {
        use(object, write, actor);
    }

    void useInHeap(long object, boolean write) {
        use(object, write, isInEvent() ? Use.EVENT : Use.ANY_THREAD);
    }

    void contend() {
        contends = gathering;
    }

    void enable() {
        enables = gathering;
        hasUsed = true;
    }

    void locked(long lock) {
        hold(ImmutableList.<Long>builder().addAll(locks).add(lock).build());
    }

    void unlocked(long lock) {
        List<Long> rest = new ArrayList<>(locks);
        rest.remove(Long.valueOf(lock));
        hold(rest);
    }

    private void hold(List<Long> held) {
        locks = held;
        locksByThread.put(actor, held);
    }

    private void use(long object, boolean write, long user) {
        hasUsed = true;
        if (gathering) {
            uses.add(new Use(object, write, user, locks));
        }
    }

    private void endStretch() {
        if (contends || enables || !uses.isEmpty()) {
            finished.add(new Stretch(gap(), Set.copyOf(uses), contends, enables));
            uses.clear();
            contends = false;
            enables = false;
        }
    }
}
