/** Chooses the action of each step, once for all runs of a scenario. */
@NullMarked
package epsim.scenarios.internal.interpreter.compile;

import org.jspecify.annotations.NullMarked;
