package epsim.core.internal.engine;

import epsim.core.Cell;

/** A tracked location and nothing more. */
final class SimCell implements Cell {
    private final Store store;
    private final int location;

    SimCell(Store store, int location) {
        this.store = store;
        this.location = location;
    }

    @Override
    public long get() {
        return store.read(location);
    }

    @Override
    public void set(long value) {
        store.write(location, value);
    }
}
