package epsim.core.internal.state;

import epsim.core.Field;

/** A listener that can share its run with the race detector, to which it passes what orders accesses. */
public abstract class ListenerWithRaces extends RunListener {
    private RunListener races = NONE;

    public final void passAccessesTo(RunListener detector) {
        races = detector;
    }

    @Override
    public void acquire(VectorClock from) {
        races.acquire(from);
    }

    @Override
    public void release(VectorClock into) {
        races.release(into);
    }

    @Override
    public void allocated(int block) {
        races.allocated(block);
    }

    @Override
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {
        races.accessed(block, location, address, field, write, value);
    }

    @Override
    public void filled(int block, int location, long address, int bytes) {
        races.filled(block, location, address, bytes);
    }

    @Override
    public void usedPartOf(int block) {
        races.usedPartOf(block);
    }

    @Override
    public void wroteAllOf(int location, long address) {
        races.wroteAllOf(location, address);
    }
}
