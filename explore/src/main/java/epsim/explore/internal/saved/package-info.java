/** Failures as files and as commands: all that it takes to make a run again. */
@NullMarked
package epsim.explore.internal.saved;

import org.jspecify.annotations.NullMarked;
