package epsim.core.internal.schedule;

/** How much a run records. None of it changes what happens. */
public enum RecordedDetail {
    NONE,
    /** Events have their names, so a chooser can record or follow a schedule. */
    NAMES,
    /** Also the stack of each allocation. */
    ALLOCATIONS,
    /** Everything. */
    TRACE
}
