/** Makes a failing application and its schedule as small as a fixed amount of work allows. */
@NullMarked
package epsim.scenarios.internal.shrink;

import org.jspecify.annotations.NullMarked;
