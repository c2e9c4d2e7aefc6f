/**
 * Tells known failures from new ones. {@link Tolerated} says what may pass, and {@link Judge} makes the experiment that
 * shows a failure to be a catalogued bug.
 */
@NullMarked
package epsim.explore.internal.known;

import org.jspecify.annotations.NullMarked;
