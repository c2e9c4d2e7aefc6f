/** Runs a program under many seeds, groups what fails by cause, and names the fix for each cause. */
@NullMarked
package epsim.scenarios.internal.sweep;

import org.jspecify.annotations.NullMarked;
