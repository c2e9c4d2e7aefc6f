package epsim.core.internal.trace;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.ScenarioStep;
import java.util.List;
import java.util.Optional;

/** What a thread or the device did. Addresses identify things; names are as they were at that moment. */
public sealed interface TraceAction {
    /** The actor lost the processor to the thread {@code to} although it could have gone on. */
    record Preempted(String to) implements TraceAction {}

    /** The actor cannot go on: "waits for srx_lock". */
    record Blocked(String reason) implements TraceAction {}

    record Spawned(String thread) implements TraceAction {}

    record Ended() implements TraceAction {}

    /** An API call begins. */
    record Call(String text, Optional<ScenarioStep> step) implements TraceAction {}

    /** A line that the model wrote. */
    record Note(String text) implements TraceAction {}

    /** A device event or a timer begins. */
    record Event(String text) implements TraceAction {}

    /** A fault strikes. */
    record Fault(String text) implements TraceAction {}

    /** A free choice of the environment, the allocator or the application. */
    record Chose(String name, int option) implements TraceAction {}

    record Locked(String lock) implements TraceAction {}

    record Unlocked(String lock) implements TraceAction {}

    /** An operation on an atomic, or an access outside lists by a program with no upstream frames. */
    record Accessed(String what, boolean write, long value) implements TraceAction {}

    /** A loop begins its lap number {@code lap}, counting from 1. Laps of one loop share {@code loop}. */
    record Lap(int loop, int lap) implements TraceAction {}

    /** A loop came round with nothing changed, and waits. {@code cycle} names the cursors that it goes through. */
    record Idle(int loop, List<String> cycle) implements TraceAction {}

    record Allocated(Region region) implements TraceAction {}

    record Freed(Region region) implements TraceAction {}

    /** A block or slot got a better name. */
    record Renamed(Region region) implements TraceAction {}

    /** A list operation begins; its {@link Linked} writes follow. {@code list} is the head, where it is known. */
    record ListChange(ListOperation operation, Node node, Optional<Node> list) implements TraceAction {}

    /** One pointer of a list node was written. A write that faults is not recorded. */
    record Linked(Node node, boolean next, Node target) implements TraceAction {}

    /** An invariant was broken at {@code address}, or 0. Every breach is recorded, not only the outcome's. */
    record Broke(BrokenInvariant invariant, long address) implements TraceAction {}

    /** A finding, about the memory at {@code address}, or 0. */
    record Failed(Finding finding, long address) implements TraceAction {}

    /** A heap block, or a slot of a pool inside one. */
    record Region(long address, long size, String name, boolean slot) {}

    /**
     * A list head or node.
     *
     * @param owner the name of the block or slot that holds it
     * @param field its field there, such as {@code entry}; empty for NULL and wild pointers
     */
    record Node(long address, String owner, String field, boolean head) {}

    /** What is done to a list. */
    enum ListOperation {
        INIT,
        INSERT,
        REMOVE
    }
}
