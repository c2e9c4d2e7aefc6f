/** A scenario together with what the user chose on the command line. */
@NullMarked
package epsim.scenarios.internal.recipe;

import org.jspecify.annotations.NullMarked;
