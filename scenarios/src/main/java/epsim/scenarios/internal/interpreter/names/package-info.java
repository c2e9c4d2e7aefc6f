/** Resolves a scenario's names to the variables that hold their objects in a run. */
@NullMarked
package epsim.scenarios.internal.interpreter.names;

import org.jspecify.annotations.NullMarked;
