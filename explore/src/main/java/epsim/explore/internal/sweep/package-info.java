/** Runs many seeds and counts what they show. {@link SeedLoop} is the loop, and {@link Sweeps} has its usual uses. */
@NullMarked
package epsim.explore.internal.sweep;

import org.jspecify.annotations.NullMarked;
