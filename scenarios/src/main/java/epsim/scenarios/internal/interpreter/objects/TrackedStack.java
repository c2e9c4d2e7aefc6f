package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Ref;
import epsim.core.Sim;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A tracked stack. Adding and searching cost one tracked access each. */
final class TrackedStack<T> {
    private final Ref<Link<T>> newest;

    /** No record, so that comparing two of them never walks the chain. */
    private static final class Link<T> {
        final T item;
        final @Nullable Link<T> older;

        Link(T item, @Nullable Link<T> older) {
            this.item = item;
            this.older = older;
        }
    }

    TrackedStack(Sim sim) {
        newest = sim.ref();
    }

    void add(T item) {
        newest.set(new Link<>(item, newest.get()));
    }

    /** Removes the newest items, up to the first that is still {@code wanted}. */
    void dropUntil(Predicate<T> wanted) {
        for (Link<T> link = newest.get(); link != null && !wanted.test(link.item); link = link.older) {
            newest.set(link.older);
        }
    }

    /** The newest item that is {@code wanted}. */
    @Nullable
    T find(Predicate<T> wanted) {
        for (Link<T> link = newest.get(); link != null; link = link.older) {
            if (wanted.test(link.item)) {
                return link.item;
            }
        }
        return null;
    }

    /** Appends the items, the newest first. */
    void addTo(List<T> list) {
        for (Link<T> link = newest.get(); link != null; link = link.older) {
            list.add(link.item);
        }
    }
}
