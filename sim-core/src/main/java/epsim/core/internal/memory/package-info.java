/** The checked heap: blocks, pools, lists, the two allocators, and the wording of memory errors. */
@NullMarked
package epsim.core.internal.memory;

import org.jspecify.annotations.NullMarked;
