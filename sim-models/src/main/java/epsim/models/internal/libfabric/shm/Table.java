package epsim.models.internal.libfabric.shm;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import epsim.core.Ref;
import epsim.core.Sim;

/**
 * An array of structs that is read without a lock by design, so the race detector does not watch it. Any index will do.
 *
 * @param <C> the struct's members
 */
final class Table<C extends Enum<C> & Table.Column> {
    /** A member of the struct. */
    interface Column {
        long initial();
    }

    private record Place(long index, String column) {}

    private final Ref<ImmutableMap<Place, Long>> written;

    Table(Sim sim) {
        written = sim.ref();
    }

    long get(long index, C column) {
        Long value = values().get(new Place(index, column.name()));
        return value == null ? column.initial() : value;
    }

    boolean isSet(long index, C column) {
        return get(index, column) != column.initial();
    }

    void set(long index, C column, long value) {
        written.set(ImmutableMap.<Place, Long>builder()
                .putAll(values())
                .put(new Place(index, column.name()), value)
                .buildKeepingLast());
    }

    void reset(long index, C column) {
        set(index, column, column.initial());
    }

    private ImmutableMap<Place, Long> values() {
        return requireNonNullElse(written.get(), ImmutableMap.of());
    }
}
