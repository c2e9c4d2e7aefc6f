package epsim.core.internal.prove;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The branches that are still to be tried. The deepest goes first, which keeps the tree small. Workers share it. */
final class Agenda {
    private final PriorityQueue<Branch> branches =
            new PriorityQueue<>(Comparator.comparingInt((Branch branch) -> -branch.node().depth));

    private int working;
    private boolean closed;
    private volatile boolean triedAllOnAPath;

    Agenda(Branch first) {
        branches.add(first);
    }

    /** Waits for a branch. Null once there will be no more; otherwise {@link #done} must follow. */
    synchronized @Nullable Branch take() {
        while (!closed && branches.isEmpty() && working > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return null;
            }
        }
        if (closed || branches.isEmpty()) {
            return null;
        }
        working++;
        return branches.remove();
    }

    synchronized void done() {
        if (--working == 0) {
            notifyAll();
        }
    }

    /** Drops all that is left. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    synchronized boolean isExhausted() {
        return !closed && branches.isEmpty() && working == 0;
    }

    /** Makes sure that one of these actors is tried at the node. If it offers none of them, all are tried. */
    synchronized void tryOneOf(SearchNode node, List<Long> actors) {
        if (node.complete) {
            return;
        }
        for (long actor : actors) {
            if (node.covers(actor)) {
                return;
            }
        }
        for (long actor : actors) {
            if (node.offers(actor)) {
                node.chosen.add(actor);
                release(node);
                return;
            }
        }
        tryAll(node);
    }

    synchronized void tryAll(SearchNode node) {
        if (!node.complete) {
            node.complete = true;
            for (long actor : node.candidates) {
                if (!node.covers(actor)) {
                    node.chosen.add(actor);
                }
            }
            release(node);
        }
    }

    /** A run was cut off, so the races that the rest of it would have shown are unknown. Assume them all. */
    synchronized void tryAllOnPath(SearchNode last) {
        triedAllOnAPath = true;
        for (SearchNode node = last;
                node != null && !node.completeToRoot;
                node = node.parent == null ? null : node.parent.from()) {
            tryAll(node);
            node.completeToRoot = true;
        }
    }

    boolean hasTriedAllOnAPath() {
        return triedAllOnAPath;
    }

    /**
     * Records the first step that an actor took at its node.
     *
     * @param commutesWithAll whether the step did nothing, so that no other order needs trying
     */
    synchronized void took(SearchStep step, boolean commutesWithAll) {
        SearchNode node = step.from();
        node.taken.add(step);
        node.complete |= commutesWithAll && node.chosen.size() == 1;
        release(node);
    }

    /** Records a step, and returns the steps that are known to be possible in its place. */
    synchronized List<SearchStep> alternativesTo(SearchStep step) {
        SearchNode node = step.from();
        List<SearchStep> others =
                Stream.concat(node.asleep.stream(), node.made.stream()).toList();
        node.made.add(step);
        return others;
    }

    synchronized void add(Branch branch) {
        branches.add(branch);
        notifyAll();
    }

    /** An actor's branch needs its siblings' footprints for its sleep set, so it waits until they are known. */
    private void release(SearchNode node) {
        if (node.handedOut == node.taken.size() && node.handedOut < node.chosen.size()) {
            add(new Branch(node, node.chosen.get(node.handedOut++), List.of(), List.copyOf(node.taken)));
        }
    }
}
