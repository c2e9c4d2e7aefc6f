/**
 * Scenario files. {@link Scenario}, {@link Step}, {@link Call} and {@link Fault} are the syntax tree.
 *
 * <p>{@link ScenarioLoader} takes bytes through {@link Decoder}, {@link YamlReader}, {@link ScenarioReader} and
 * {@link Checker}, and {@link ScenarioWriter} goes the other way. A step's keys are declared in {@link Vocabulary} or
 * {@link FabricSteps}, which the JSON Schema follows too, and {@link StepLines} spells them.
 */
@NullMarked
package epsim.scenarios.internal.language;

import org.jspecify.annotations.NullMarked;
