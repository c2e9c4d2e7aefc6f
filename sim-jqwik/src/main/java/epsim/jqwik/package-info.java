/** Arbitraries and assertions that bring the simulator to JUnit and jqwik tests. */
@NullMarked
package epsim.jqwik;

import org.jspecify.annotations.NullMarked;
