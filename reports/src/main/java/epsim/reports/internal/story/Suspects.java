package epsim.reports.internal.story;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.trace.TraceAction.ListOperation;
import epsim.core.internal.trace.TraceAction.Node;
import epsim.reports.internal.story.Lifetimes.Lifetime;
import epsim.reports.internal.story.ListHistory.Change;
import epsim.reports.internal.story.ListHistory.Link;
import epsim.reports.internal.story.ListHistory.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The memory and list operations that led to a failure. The search goes backwards: from the bad access to the pointers
 * that it followed, to the operations that wrote those, and on through each of them that went wrong.
 */
final class Suspects {
    private final Lifetimes lifetimes;
    private final ListHistory lists;
    private final Set<Change> blamed = new LinkedHashSet<>();
    private final Set<Change> changes = new LinkedHashSet<>();
    private final Set<Change> doneAgain = new HashSet<>();
    private final Set<Lifetime> memory = new LinkedHashSet<>();
    private final Set<Lifetime> victims = new LinkedHashSet<>();

    Suspects(Lifetimes lifetimes, ListHistory lists) {
        this.lifetimes = lifetimes;
        this.lists = lists;
    }

    /** Explains a bad access that {@code actor} makes at this point of the trace. */
    void addAccess(String actor, long address) {
        List<Lifetime> holders = lifetimes.holders(address);
        memory.addAll(holders);
        victims.addAll(holders);
        Optional<Change> change = lists.underWay(actor);
        if (change.isPresent()) {
            blame(change.get());
        } else if (!holders.isEmpty()) {
            addPointersInto(holders.get(holders.size() - 1));
        }
    }

    /** Explains the breach at {@code index}. One that is about a list node brings in that node's past. */
    void addBreach(int index, String actor, long address) {
        Optional<Change> change = lists.underWay(actor).filter(own -> own.node.address() == address);
        if (change.isPresent()) {
            blame(change.get());
        } else {
            addAccess(actor, address);
            lists.placeAt(address).ifPresent(place -> victims.addAll(addLife(place.node, index)));
        }
    }

    /** Explains each list whose walk, at this point of the trace, never comes back to its head. */
    void addEndlessLists() {
        for (Place head : lists.places()) {
            if (head.node.head()) {
                linksOfEndlessWalk(head).forEach(this::explain);
            }
        }
    }

    /** The operations that went wrong. */
    Set<Change> blamed() {
        return blamed;
    }

    /** The blamed operations, and the earlier life of the nodes that they touched. */
    Set<Change> changes() {
        return changes;
    }

    /** Whether {@code unlink} left the pointers that a blamed second unlink followed. */
    boolean leavesStalePointers(Change unlink) {
        return unlink.operation == ListOperation.REMOVE
                && !unlink.isRepeated()
                && unlink.follows.size() == 2
                && doneAgain.contains(unlink);
    }

    Set<Lifetime> memory() {
        return memory;
    }

    /** The part of {@link #memory} that was wrongly touched or pointed at, so that its free matters. */
    Set<Lifetime> victims() {
        return victims;
    }

    /** A freed object that a list still leads to was reached through that list. */
    private void addPointersInto(Lifetime object) {
        for (Place place : lists.places()) {
            if (place.isInUse() && !isFreed(place)) {
                place.links().stream()
                        .filter(link -> object.contains(link.target().address()))
                        .filter(link -> isFreed(lists.place(link.target())))
                        .forEach(this::explain);
            }
        }
    }

    private boolean isFreed(Place place) {
        return lifetimes.holders(place.node.address()).stream().anyMatch(holder -> holder.freedAt.isPresent());
    }

    private List<Link> linksOfEndlessWalk(Place head) {
        Map<Place, Link> walked = new LinkedHashMap<>();
        Place place = head;
        while (place.next.isPresent() && !walked.containsKey(place)) {
            Link link = place.next.get();
            walked.put(place, link);
            place = lists.place(link.target());
        }
        boolean endless = walked.containsKey(place) && !place.equals(head) && !isFreed(head);
        return endless ? List.copyOf(walked.values()) : List.of();
    }

    /** Explains an operation that went wrong. */
    void blame(Change first) {
        Deque<Change> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            Change change = pending.remove();
            if (blamed.add(change)) {
                changes.add(change);
                Change firstTime = change;
                while (firstTime.isRepeated()) {
                    firstTime = firstTime.before.orElseThrow();
                    doneAgain.add(firstTime);
                }
                for (Link link : change.follows) {
                    addTarget(link);
                    if (link.writer().wentWrong()) {
                        pending.add(link.writer());
                    }
                }
                addLife(change.node, change.index);
            }
        }
    }

    private void explain(Link link) {
        addTarget(link);
        if (link.writer().wentWrong()) {
            blame(link.writer());
        }
    }

    private void addTarget(Link link) {
        victims.addAll(addLife(link.target(), link.writer().index));
    }

    /** Adds what happened to a node since it was last linked before the entry at {@code index}; returns its memory. */
    @CanIgnoreReturnValue
    private Set<Lifetime> addLife(Node node, int index) {
        Set<Lifetime> holders = new LinkedHashSet<>();
        if (node.head()) {
            return holders;
        }
        List<Change> life = lists.place(node).changes;
        int first = 0;
        for (int i = 0; i < life.size() && life.get(i).index <= index; i++) {
            Change change = life.get(i);
            // To link a node twice is explained by the first time.
            if (change.operation == ListOperation.INSERT && !change.isRepeated()) {
                first = i;
            }
        }
        for (Change change : life.subList(first, life.size())) {
            // A repeat that matters is blamed, and the others changed nothing.
            if (!change.isRepeated()) {
                changes.add(change);
            }
            holders.addAll(change.holders);
        }
        holders.addAll(lifetimes.holders(node.address()));
        memory.addAll(holders);
        return holders;
    }
}
