/** The application's view of its handles, buffers, operations and peers. Each checks the rules on its own lifetime. */
@NullMarked
package epsim.scenarios.internal.interpreter.objects;

import org.jspecify.annotations.NullMarked;
