/** The tracked locations of a run, its findings, and the listener that hears it. It knows no thread and no heap. */
@NullMarked
package epsim.core.internal.state;

import org.jspecify.annotations.NullMarked;
