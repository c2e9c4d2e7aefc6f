/** Puts the parts of one run together, and shows them to a model as its {@code Sim}. */
@NullMarked
package epsim.core.internal.run;

import org.jspecify.annotations.NullMarked;
