/**
 * Plays a scenario against a model, as an application would, and holds both to the API's contract. {@link Interpreter}
 * is the only way in. Each sub-package uses only those after it in this list: {@code compile}, {@code actions},
 * {@code names}, {@code play}, {@code objects}, {@code contract}.
 */
@NullMarked
package epsim.scenarios.internal.interpreter;

import org.jspecify.annotations.NullMarked;
