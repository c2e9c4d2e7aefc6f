/** The record of a traced run. */
@NullMarked
package epsim.core.internal.trace;

import org.jspecify.annotations.NullMarked;
