/** Failures as files and as commands: all that it takes to make a run again. */
@NullMarked
package epsim.scenarios.internal.saved;

import org.jspecify.annotations.NullMarked;
