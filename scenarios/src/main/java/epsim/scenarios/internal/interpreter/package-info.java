/** Plays a scenario against a model, as an application would, and holds both to the API's contract. */
@NullMarked
package epsim.scenarios.internal.interpreter;

import org.jspecify.annotations.NullMarked;
