package epsim.reports.internal.story;

import epsim.core.internal.trace.Action.ListOperation;
import epsim.core.internal.trace.Action.Node;
import epsim.reports.internal.story.Lifetimes.Lifetime;
import epsim.reports.internal.story.ListHistory.Change;
import epsim.reports.internal.story.ListHistory.Link;
import epsim.reports.internal.story.ListHistory.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The memory and list operations that led to a failure. The search goes backwards: from the bad access to the pointers
 * that it followed, to the operations that wrote those, and on through each of them that broke an invariant.
 */
final class Suspects {
    private final Lifetimes lifetimes;
    private final ListHistory lists;
    private final Set<Change> blamed = new LinkedHashSet<>();
    private final Set<Change> changes = new LinkedHashSet<>();

    /** The likeliest victim first. */
    private final Set<Lifetime> memory = new LinkedHashSet<>();

    Suspects(Lifetimes lifetimes, ListHistory lists) {
        this.lifetimes = lifetimes;
        this.lists = lists;
    }

    /** Explains a bad access that {@code actor} makes at this point of the trace. */
    void addAccess(String actor, long address) {
        List<Lifetime> holders = lifetimes.holders(address);
        memory.addAll(holders);
        Optional<Change> change = lists.underWay(actor);
        if (change.isPresent()) {
            blame(change.get());
        } else if (!holders.isEmpty()) {
            addPointersInto(holders.get(holders.size() - 1));
        }
    }

    /** Explains the breach at {@code index}. One that is about a list node brings in that node's past. */
    void addBreach(int index, String actor, long address) {
        addAccess(actor, address);
        lists.placeAt(address).ifPresent(place -> addLife(place.node, index));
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

    Set<Lifetime> memory() {
        return memory;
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
                for (Link link : change.follows) {
                    addLife(link.target(), link.writer().index);
                    if (link.writer().breach.isPresent()) {
                        pending.add(link.writer());
                    }
                }
                addLife(change.node, change.index);
            }
        }
    }

    private void explain(Link link) {
        addLife(link.target(), link.writer().index);
        if (link.writer().breach.isPresent()) {
            blame(link.writer());
        }
    }

    /** Adds what happened to a node since it was last linked before the entry at {@code index}. */
    private void addLife(Node node, int index) {
        if (node.head()) {
            return;
        }
        List<Change> life = lists.place(node).changes;
        int first = 0;
        for (int i = 0; i < life.size() && life.get(i).index <= index; i++) {
            Change change = life.get(i);
            // To link a node twice is explained by the first time.
            if (change.operation == ListOperation.INSERT && change.breach.isEmpty()) {
                first = i;
            }
        }
        for (Change change : life.subList(first, life.size())) {
            changes.add(change);
            memory.addAll(change.holders);
        }
        memory.addAll(lifetimes.holders(node.address()));
    }
}
