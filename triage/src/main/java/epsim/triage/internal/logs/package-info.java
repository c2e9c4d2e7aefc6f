/** Finds the stacks in whatever a user pastes, as a stream and in bounded memory. */
@NullMarked
package epsim.triage.internal.logs;

import org.jspecify.annotations.NullMarked;
