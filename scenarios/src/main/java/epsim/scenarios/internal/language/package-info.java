/**
 * Scenario files. {@link Scenario} and {@link Step} are the syntax tree.
 *
 * <p>{@link ScenarioLoader} takes bytes through {@link Decoder}, {@link YamlReader}, {@link ScenarioReader} and
 * {@link Checker}, and {@link ScenarioWriter} goes the other way. {@link StepKind} describes each step once, and
 * all of them follow it.
 */
@NullMarked
package epsim.scenarios.internal.language;

import org.jspecify.annotations.NullMarked;
