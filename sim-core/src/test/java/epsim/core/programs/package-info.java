/** Small concurrent programs with one known bug each, which the tests and the benchmarks share. */
@NullMarked
package epsim.core.programs;

import org.jspecify.annotations.NullMarked;
