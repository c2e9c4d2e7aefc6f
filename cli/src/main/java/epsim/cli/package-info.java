/** The entry point of the {@code epsim} command. */
@NullMarked
package epsim.cli;

import org.jspecify.annotations.NullMarked;
