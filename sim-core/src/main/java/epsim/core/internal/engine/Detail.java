package epsim.core.internal.engine;

/** How much a run records. None of it changes what happens. */
public enum Detail {
    NONE,
    /** Events have their names, so a chooser can record or follow a schedule. */
    NAMES,
    /** Also the stack of each allocation. */
    ALLOCATIONS,
    /** Everything. */
    TRACE
}
