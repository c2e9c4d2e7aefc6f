/** Reads a scenario file. {@link ScenarioLoader} takes its bytes to YAML nodes, and those to a checked scenario. */
@NullMarked
package epsim.scenarios.internal.language.read;

import org.jspecify.annotations.NullMarked;
