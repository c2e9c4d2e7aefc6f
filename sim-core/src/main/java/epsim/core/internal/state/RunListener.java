package epsim.core.internal.state;

import epsim.core.BrokenInvariant;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.internal.trace.TraceAction;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hears what happens in a run. The trace recorder, the race detector and the exhaustive search each override their
 * part. It is a class, so that the JIT can drop the calls of a method that no loaded class overrides.
 */
public class RunListener {
    /** The listener of a sweep. */
    public static final RunListener NONE = new RunListener();

    /** {@code actorNumber} is 0 for an event, and from 1 for the threads. */
    public void stepBegins(int actorNumber) {}

    // What a step depends on. Identities hold across runs.

    /** A read whose value the actor goes on to use. */
    public void read(Store store, int location) {}

    public void wrote(Store store, int location, long before) {}

    /** The step depends on something without using or changing its value. */
    public void touched(long identity, boolean write) {}

    /** The step uses a shared object in a way that is neither a read or write of it nor checked for races. */
    public void used(long object, boolean write) {}

    /** Another actor may notice what the actor does here, although it touches no location that would show it. */
    public void mayBeNoticed() {}

    /** The thread is about to access the heap or release a lock, and another actor could go first. */
    public void reachedGap(Store store, @Nullable Object target) {}

    /** The running actor has made a cell, a lock or the like. */
    public void made(long identity) {}

    public void locked(long identity, String name) {}

    public void unlocked(long identity, String name) {}

    /** A {@code tryLock}, which can see a lock held. */
    public void tried(long identity, String name, boolean isFree) {}

    public void joined(int threadSerial) {}

    /** The next step can be taken only because nothing else can happen. */
    public void quiescent() {}

    /** A thread that had gone round a whole loop to no effect can go on. A run without that lap does all the same. */
    public void redundant() {}

    /** Whether the states of different runs are compared. */
    public boolean comparesStates() {
        return false;
    }

    /** If states are compared, an odd number that is the same for equal values in all runs. */
    public long identify(Object value, long otherwise) {
        return otherwise;
    }

    /** A number that stands for everything that the running actor knows. */
    public long knowledge() {
        return 0;
    }

    /** The actor has forgotten all but what it knew as it entered a loop, and the loop's cursor. */
    public void forget(long knowledgeAtEntry, long cursor) {}

    // What orders accesses to the heap. A block goes by the location of its state.

    /** Orders the running actor after whoever released into this clock. */
    public void acquire(VectorClock from) {}

    public void release(VectorClock into) {}

    public void allocated(int block) {}

    /** An access to a field. {@code block} is negative outside the live blocks. */
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {}

    /** A {@code memset} has written so many bytes of this word. */
    public void filled(int block, int location, long address, int bytes) {}

    /** An access to some of a block that can race only with freeing it. */
    public void usedPartOf(int block) {}

    /** A write to all of a block or to a pool's free list, which this location stands for. */
    public void wroteAllOf(int location, long address) {}

    /** Two accesses raced; one to a whole block or to a pool has no field. Returns whether to report it. */
    public boolean raced(@Nullable Field earlier, @Nullable Field later) {
        return true;
    }

    // What a trace tells.

    /** Whether names and stacks that only explain a finding are worth their cost. */
    public boolean explains() {
        return false;
    }

    public void did(TraceAction action) {}

    /** As {@link #did}, for an action whose stack matters. */
    public void didHere(TraceAction action) {}

    /** As {@link #didHere}, for a caller that has walked the stack already. */
    public void didAt(TraceAction action, Finding.Site site) {}

    public void called(Supplier<String> text) {}

    public void noted(Supplier<String> text) {}

    public void waits(Supplier<String> forWhat) {}

    public void preempted(String thread, String by) {}

    public void happened(String event, boolean isFault) {}

    public void accessedAtomic(String name, boolean write, long value) {}

    public void lap(int loop, int lap, long cursor, boolean onlyWaits) {}

    /** A loop has come back to the state that it had {@code laps} laps ago. */
    public void idle(int loop, int laps) {}

    /** {@code position} is the node behind which it is inserted; the node itself for a head; otherwise 0. */
    public void listChange(TraceAction.ListOperation operation, long node, Field field, long position) {}

    public void linked(long node, boolean next, long target) {}

    /** A breach that matters only if it is {@linkplain #blamed blamed} later. */
    public void suspected(BrokenInvariant invariant, long address) {}

    /** Called at most once. */
    public void blamed(BrokenInvariant invariant) {}

    public void failed(Finding finding, long address) {}

    /** The name of the list that a node was last put on. */
    public Optional<String> listOf(long node) {
        return Optional.empty();
    }

    /** The names of a loop's last cursors. Empty for a loop that carries nothing. */
    public List<String> cursorNames(int loop, int laps) {
        return List.of();
    }

    /** What an endless loop finds in the objects that it goes through: "txe[0].window = 0". */
    public List<String> valuesSeen(int loop, int laps, int[] locations) {
        return List.of();
    }
}
