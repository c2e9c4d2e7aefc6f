/** The listeners that write a trace and find data races. */
@NullMarked
package epsim.core.internal.observe;

import org.jspecify.annotations.NullMarked;
