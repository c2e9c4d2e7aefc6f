/** Writes a scenario as YAML that loads back to an equal one. */
@NullMarked
package epsim.scenarios.internal.language.write;

import org.jspecify.annotations.NullMarked;
