/** Shares work among Java threads, under a watchdog, so that the result does not depend on their number. */
@NullMarked
package epsim.explore.internal.workers;

import org.jspecify.annotations.NullMarked;
