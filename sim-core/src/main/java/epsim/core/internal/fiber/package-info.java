/** The two ways to suspend a simulated thread. */
@NullMarked
package epsim.core.internal.fiber;

import org.jspecify.annotations.NullMarked;
