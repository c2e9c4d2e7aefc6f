/** Matches the stacks of a crash log to those that the simulator gives for the bundled scenarios. */
@NullMarked
package epsim.triage.internal.match;

import org.jspecify.annotations.NullMarked;
