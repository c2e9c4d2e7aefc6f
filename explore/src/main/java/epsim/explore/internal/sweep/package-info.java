/**
 * Runs a program under many seeds, groups what fails by cause, and names the fix for each cause. Start at
 * {@link Sweeps}.
 *
 * <ul>
 *   <li>Counting: {@link Workers} run a {@link Target} within a {@link Budget}, and a {@link Tally} keeps each
 *       {@link Sighting}. A {@link Survey} does the same for many programs.
 *   <li>Explaining: each sighting is traced as an {@link Example} and put in a {@link Group}. {@link Remedies} names
 *       fixes by {@link Trials}, {@link Expectations} judges, and {@link Causes} shrinks and saves.
 *   <li>Shards: a {@link ShardFile} stores the counts, and {@link Merger} adds them up before they are explained.
 * </ul>
 */
@NullMarked
package epsim.explore.internal.sweep;

import epsim.explore.internal.target.Target;
import org.jspecify.annotations.NullMarked;
