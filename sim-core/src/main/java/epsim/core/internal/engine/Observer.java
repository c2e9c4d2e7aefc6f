package epsim.core.internal.engine;

import epsim.core.Field;
import org.jspecify.annotations.Nullable;

/** Sees what each step depends on. Locations and locks go by identities that hold across runs. */
public interface Observer {
    /** A read whose value the actor goes on to use. */
    void read(long location, long value);

    void wrote(long location, long before, long after);

    /** The step depends on a location without using or changing its value. */
    void touched(long location, boolean write);

    void acquired(long lock);

    void released(long lock);

    /** A {@code tryLock}, which can see a lock held. */
    void tried(long lock, String name, boolean isFree);

    /** The running actor has made a cell, a lock or the like. */
    void made(long identity);

    void joined(Task thread);

    /** The next step can be taken only because nothing else can happen. */
    void quiescent();

    /** A thread that had gone round a whole loop to no effect can go on. A run without that lap does all the same. */
    void redundant();

    /** Two accesses raced; one to a whole block or to a pool has no field. Returns whether to report it. */
    boolean raced(@Nullable Field earlier, @Nullable Field later);

    /** A number that is the same for equal values in all runs, and differs for others. */
    long identify(Object value);

    /** A number that stands for everything that the running actor knows. */
    long knowledge();

    /** Replaces {@link #knowledge}, when the actor has forgotten all but what this number stands for. */
    void forget(long knowledge);
}
