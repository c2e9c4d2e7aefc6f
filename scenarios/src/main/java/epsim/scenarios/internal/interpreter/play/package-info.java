/** One run of a compiled scenario: its threads, their variables, and the order in which they start and end. */
@NullMarked
package epsim.scenarios.internal.interpreter.play;

import org.jspecify.annotations.NullMarked;
