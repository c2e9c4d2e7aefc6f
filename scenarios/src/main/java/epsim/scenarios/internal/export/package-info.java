/** Writes a scenario as a C program that makes the same calls against the real libfabric. */
@NullMarked
package epsim.scenarios.internal.export;

import org.jspecify.annotations.NullMarked;
