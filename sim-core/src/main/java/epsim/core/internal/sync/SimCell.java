package epsim.core.internal.sync;

import epsim.core.Cell;
import epsim.core.internal.state.Store;

/** A tracked location and nothing more. */
public final class SimCell implements Cell {
    private final Store store;
    private final int location;

    public SimCell(Store store, int location) {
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
