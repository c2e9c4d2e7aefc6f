package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;

/** The keys of the memory that is registered with the device. No key is given twice. */
public final class MemoryKeys {
    /** The key of memory that the device does not check. */
    public static final long NONE = 0;

    private final Cell last;
    private final Channel<Long> valid;

    MemoryKeys(Sim sim) {
        last = sim.cell(NONE);
        valid = sim.channel();
    }

    /** {@code ibv_reg_mr}. The result is both the {@code lkey} and the {@code rkey}. */
    public long register() {
        long key = last.add(1);
        valid.add(key);
        return key;
    }

    /** {@code ibv_dereg_mr}. Once it returns, the device no longer touches that memory. */
    public void deregister(long key) {
        valid.removeIf(each -> each == key);
    }

    boolean accepts(long key) {
        return key == NONE || valid.snapshot().contains(key);
    }
}
