/**
 * The syntax tree of a scenario, {@link Scenario} and {@link Step}. {@link StepKind} describes each step once, and the
 * packages {@code read}, {@code check} and {@code write} follow those descriptions.
 */
@NullMarked
package epsim.scenarios.internal.language;

import org.jspecify.annotations.NullMarked;
