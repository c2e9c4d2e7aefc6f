package epsim.core.internal.schedule;

/** How much a run records. None of it changes what happens. */
public enum RecordedDetail {
    NONE,
    /** Events have their names, so a chooser can record or follow a schedule. */
    NAMES,
    /** Also the calls and notes, without their stacks. */
    CALLS,
    /** The names, and the stack of each allocation. */
    ALLOCATIONS,
    /** Everything. */
    TRACE
}
