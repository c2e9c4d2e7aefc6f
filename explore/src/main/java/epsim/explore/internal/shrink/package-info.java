/** Makes a failing application and its schedule as small as a fixed amount of work allows. */
@NullMarked
package epsim.explore.internal.shrink;

import org.jspecify.annotations.NullMarked;
