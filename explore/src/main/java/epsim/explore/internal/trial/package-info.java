/** Decides by experiment whether a fix removes a failure. */
@NullMarked
package epsim.explore.internal.trial;

import org.jspecify.annotations.NullMarked;
