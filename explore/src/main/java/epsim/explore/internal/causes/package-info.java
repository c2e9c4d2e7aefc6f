/**
 * Explains what a search found: groups the failures by cause, names the fix for each, and holds them against the
 * expectations of the scenario. Start at {@link Explainer}.
 */
@NullMarked
package epsim.explore.internal.causes;

import org.jspecify.annotations.NullMarked;
