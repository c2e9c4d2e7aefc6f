/** Cells, references, atomics, channels and condition variables, built from tracked locations. */
@NullMarked
package epsim.core.internal.sync;

import org.jspecify.annotations.NullMarked;
