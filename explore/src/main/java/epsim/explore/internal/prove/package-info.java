/** Exhaustive search of a scenario or a program, with a verdict that says what it holds for. */
@NullMarked
package epsim.explore.internal.prove;

import org.jspecify.annotations.NullMarked;
