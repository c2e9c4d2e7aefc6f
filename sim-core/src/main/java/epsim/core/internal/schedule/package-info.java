/** Who runs next: threads, events, timers, faults and locks, and the loops and waits that never end. */
@NullMarked
package epsim.core.internal.schedule;

import org.jspecify.annotations.NullMarked;
