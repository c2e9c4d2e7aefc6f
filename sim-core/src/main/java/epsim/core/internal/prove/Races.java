package epsim.core.internal.prove;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Orders each new step after those that it depends on, and has every race with an earlier step tried the other way. */
record Races(Agenda agenda, List<SearchStep> path) {

    /**
     * Returns the steps of the path that come before the new one.
     *
     * @param causes the depths of the steps without which it could not be taken at all
     */
    BitSet order(long actor, Footprint footprint, List<Integer> causes) {
        BitSet before = closure(causes);
        if (footprint.isBarrier) {
            before.set(0, path.size());
            return before;
        }
        List<SearchStep> rivals = new ArrayList<>(1);
        for (long lock : footprint.acquired) {
            if (!footprint.tries(lock)) {
                // It cannot come before the last release, but it can come before the whole critical section.
                SearchStep holder = last(step -> step.footprint().acquires(lock));
                if (holder != null && !before.get(holder.depth())) {
                    rivals.add(holder);
                }
            }
        }
        // Only now, since a thread can take one of its locks early and then wait for another.
        for (long lock : footprint.acquired) {
            if (!footprint.tries(lock)) {
                follow(before, last(step -> step.footprint().releases(lock)));
            }
        }
        for (int depth = before.previousClearBit(path.size() - 1);
                depth >= 0;
                depth = before.previousClearBit(depth - 1)) {
            SearchStep earlier = path.get(depth);
            if (earlier.footprint().conflictsWith(footprint)) {
                rivals.add(earlier);
                follow(before, earlier);
            }
        }
        rivals.forEach(rival -> reverse(rival, actor, before));
        return before;
    }

    /** A thread that still waits for a lock when the run ends might have got it first. */
    void orderWaiter(long actor, long lock, List<Integer> causes) {
        BitSet before = closure(causes);
        SearchStep holder = last(step -> step.footprint().acquires(lock));
        if (holder != null && !before.get(holder.depth())) {
            reverse(holder, actor, before);
        }
    }

    /** Finds the actors that can begin a run in which the new step comes before {@code rival}. */
    private void reverse(SearchStep rival, long actor, BitSet before) {
        int depth = rival.depth();
        List<Long> initials = new ArrayList<>();
        boolean isInitial = true;
        for (SearchStep between : path.subList(depth + 1, path.size())) {
            if (!between.before().get(depth)) {
                isInitial &= !before.get(between.depth());
                if (between.before().nextSetBit(depth) < 0) {
                    initials.add(between.actor());
                }
            }
        }
        if (isInitial) {
            initials.add(0, actor);
        }
        agenda.tryOneOf(rival.from(), initials);
    }

    private BitSet closure(List<Integer> causes) {
        BitSet before = new BitSet(path.size());
        causes.forEach(depth -> follow(before, depth < 0 ? null : path.get(depth)));
        return before;
    }

    private static void follow(BitSet before, @Nullable SearchStep earlier) {
        if (earlier != null) {
            before.or(earlier.before());
            before.set(earlier.depth());
        }
    }

    private @Nullable SearchStep last(Predicate<SearchStep> test) {
        for (int depth = path.size() - 1; depth >= 0; depth--) {
            if (test.test(path.get(depth))) {
                return path.get(depth);
            }
        }
        return null;
    }
}
