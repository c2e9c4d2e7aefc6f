package epsim.reports.internal.story;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.core.internal.trace.TraceAction.ListOperation;
import epsim.core.internal.trace.TraceAction.Node;
import epsim.reports.internal.story.Lifetimes.Lifetime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the list operations of a trace, entry by entry, and remembers which one wrote each pointer. */
final class ListHistory {
    /** The value of a {@code next} or {@code prev}. */
    record Link(Node target, Change writer) {}

    /** One list operation. */
    static final class Change {
        final int index;
        final ListOperation operation;
        final Node node;
        final List<Lifetime> holders;

        /** The pointers that it follows: a node's {@code next} and {@code prev} to unlink it, the head's {@code prev} to link one. */
        final List<Link> follows = new ArrayList<>(2);

        /** The entries of its writes. */
        final List<Integer> writes = new ArrayList<>(4);

        /** The list that it links into, or that the node was last on. */
        Optional<Node> list = Optional.empty();

        /** The entry of the first invariant that it broke. */
        OptionalInt breach = OptionalInt.empty();

        /** The operation before this one on the same node. */
        Optional<Change> before = Optional.empty();

        private boolean pointsAtUnlinked;

        private Change(int index, TraceAction.ListChange change, List<Lifetime> holders) {
            this.index = index;
            this.operation = change.operation();
            this.node = change.node();
            this.holders = holders;
        }

        /** An operation that breaks no invariant itself may still pass a stale pointer on. */
        boolean wentWrong() {
            return breach.isPresent() || pointsAtUnlinked;
        }

        /** Whether the same was done to the node last time too. */
        boolean isRepeated() {
            return before.filter(earlier -> earlier.operation == operation).isPresent();
        }

        private boolean isComplete() {
            return writes.size() == (operation == ListOperation.INSERT ? 4 : 2);
        }
    }

    /** A head or node as it is now, and all that was done to it. */
    static final class Place {
        final List<Change> changes = new ArrayList<>();
        Node node;
        Optional<Link> next = Optional.empty();
        Optional<Link> previous = Optional.empty();
        private Optional<Node> list = Optional.empty();
        private boolean linked;

        private Place(Node node) {
            this.node = node;
        }

        /** Whether the program takes it for a part of a list, so that its pointers ought to be right. */
        boolean isInUse() {
            return linked || node.head();
        }

        List<Link> links() {
            return Stream.concat(next.stream(), previous.stream()).toList();
        }
    }

    private final Lifetimes lifetimes;
    private final Map<Long, Place> places = new LinkedHashMap<>();
    private final Map<Integer, Change> changes = new HashMap<>();
    private final Map<String, Change> underWay = new HashMap<>();
    private @Nullable TraceAction latest;

    ListHistory(Lifetimes lifetimes) {
        this.lifetimes = lifetimes;
    }

    void apply(int index, Trace.Entry entry) {
        TraceAction action = entry.action();
        if (action instanceof TraceAction.ListChange change) {
            Change begun = begin(index, change);
            // Linking or resetting a node that is linked is found out just before the operation.
            if (latest instanceof TraceAction.Broke broke
                    && broke.address() == change.node().address()) {
                begun.breach = OptionalInt.of(index - 1);
            }
            underWay.put(entry.actor(), begun);
        } else if (action instanceof TraceAction.Linked write) {
            underWay(entry.actor()).ifPresent(change -> write(index, write, change));
        } else if (action instanceof TraceAction.Broke) {
            underWay(entry.actor())
                    .filter(change -> change.breach.isEmpty())
                    .ifPresent(change -> change.breach = OptionalInt.of(index));
        }
        latest = action;
    }

    /** The operation that {@code actor} is in the middle of. */
    Optional<Change> underWay(String actor) {
        return Optional.ofNullable(underWay.get(actor)).filter(change -> !change.isComplete());
    }

    /** The operation that the entry at {@code index} begins, or is a write of. */
    Change changeAt(int index) {
        return requireNonNull(changes.get(index));
    }

    Place place(Node node) {
        return places.computeIfAbsent(node.address(), address -> new Place(node));
    }

    Optional<Place> placeAt(long address) {
        return Optional.ofNullable(places.get(address));
    }

    List<Place> places() {
        return List.copyOf(places.values());
    }

    private Change begin(int index, TraceAction.ListChange action) {
        Change change =
                new Change(index, action, lifetimes.holders(action.node().address()));
        Place place = place(action.node());
        place.node = action.node();
        change.before = Optional.ofNullable(Iterables.getLast(place.changes, null));
        place.changes.add(change);
        place.linked = action.operation() == ListOperation.INSERT;
        if (place.linked) {
            place.list = action.list();
            action.list().flatMap(head -> place(head).previous).ifPresent(change.follows::add);
        } else if (action.operation() == ListOperation.REMOVE) {
            change.follows.addAll(place.links());
        }
        change.list = action.list().or(() -> place.list);
        changes.put(index, change);
        return change;
    }

    private void write(int index, TraceAction.Linked write, Change change) {
        change.writes.add(index);
        changes.put(index, change);
        change.pointsAtUnlinked |=
                change.operation != ListOperation.INIT && !place(write.target()).isInUse();
        Optional<Link> link = Optional.of(new Link(write.target(), change));
        if (write.next()) {
            place(write.node()).next = link;
        } else {
            place(write.node()).previous = link;
        }
    }
}
