/** Writes a scenario as a C program that makes the same calls against the real libfabric. */
@NullMarked
package epsim.upstream.internal.export;

import org.jspecify.annotations.NullMarked;
