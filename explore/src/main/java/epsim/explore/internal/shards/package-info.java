/** Divides a sweep among machines, stores what each has counted, and adds that up. */
@NullMarked
package epsim.explore.internal.shards;

import org.jspecify.annotations.NullMarked;
