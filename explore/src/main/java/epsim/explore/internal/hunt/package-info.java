/** Runs generated applications, and hands back each distinct failure as a minimal scenario. */
@NullMarked
package epsim.explore.internal.hunt;

import org.jspecify.annotations.NullMarked;
