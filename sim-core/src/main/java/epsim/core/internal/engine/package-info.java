/** One run: the scheduler, the tracked state, the heap and the detectors. */
@NullMarked
package epsim.core.internal.engine;

import org.jspecify.annotations.NullMarked;
