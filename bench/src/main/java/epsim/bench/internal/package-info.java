/** The benchmarks: each section measures epsim, and a peer where there is one, and returns a table. */
@NullMarked
package epsim.bench.internal;

import org.jspecify.annotations.NullMarked;
