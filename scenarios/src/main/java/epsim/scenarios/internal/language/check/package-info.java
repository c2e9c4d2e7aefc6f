/** Checks what syntax alone does not show, above all that each name stands for a thing of the right kind. */
@NullMarked
package epsim.scenarios.internal.language.check;

import org.jspecify.annotations.NullMarked;
