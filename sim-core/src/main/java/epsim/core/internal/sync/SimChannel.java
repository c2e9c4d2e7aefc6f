package epsim.core.internal.sync;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import epsim.core.Channel;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import epsim.core.internal.state.VectorClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A queue with a tracked location for each place in it. Taking an element therefore depends on the step that added it
 * and on no later one.
 */
public final class SimChannel<T> implements Channel<T> {
    private static final long EMPTY = 0;
    private static final long REMOVED = 2;

    private static final class Place<T> {
        private final int location;
        private final VectorClock clock = new VectorClock();
        private @Nullable T element;

        Place(int location) {
            this.location = location;
        }
    }

    private final Store store;
    private final int head;
    private final int tail;
    private final List<Place<T>> places = new ArrayList<>();

    public SimChannel(Store store, int head, int tail) {
        this.store = store;
        this.head = head;
        this.tail = tail;
    }

    @Override
    public void add(T element) {
        Place<T> place = place(store.add(tail, 1) - 1);
        place.element = element;
        store.listener().release(place.clock);
        store.write(place.location, store.listener().identify(element, 1));
    }

    @Override
    public @Nullable T peek() {
        return look(place(first()));
    }

    @Override
    public @Nullable T poll() {
        long first = first();
        Place<T> place = place(first);
        T element = look(place);
        if (element != null) {
            remove(place);
            store.write(head, first + 1);
        }
        return element;
    }

    @Override
    public int size() {
        return occupied().size();
    }

    @Override
    public ImmutableList<T> snapshot() {
        ImmutableList.Builder<T> elements = ImmutableList.builder();
        for (Place<T> place : occupied()) {
            elements.add(requireNonNull(look(place)));
        }
        return elements.build();
    }

    @Override
    public void removeIf(Predicate<? super T> unwanted) {
        for (Place<T> place : occupied()) {
            if (unwanted.test(requireNonNull(look(place)))) {
                remove(place);
            }
        }
    }

    private long first() {
        long index = store.read(head);
        while (store.read(place(index).location) == REMOVED) {
            index++;
        }
        return index;
    }

    private List<Place<T>> occupied() {
        List<Place<T>> occupied = new ArrayList<>();
        for (long index = store.read(head); ; index++) {
            long state = store.read(place(index).location);
            if (state == EMPTY) {
                return occupied;
            }
            if (state != REMOVED) {
                occupied.add(place(index));
            }
        }
    }

    private @Nullable T look(Place<T> place) {
        store.listener().acquire(place.clock);
        return place.element;
    }

    private void remove(Place<T> place) {
        place.element = null;
        store.write(place.location, REMOVED);
    }

    private Place<T> place(long index) {
        if (index == places.size()) {
            places.add(new Place<>(store.createBeside(head, Mix.of(store.id(head), index))));
        }
        return places.get((int) index);
    }
}
