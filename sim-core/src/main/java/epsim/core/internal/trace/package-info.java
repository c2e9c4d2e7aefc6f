/** The record of a traced run, and the stacks in it. */
@NullMarked
package epsim.core.internal.trace;

import org.jspecify.annotations.NullMarked;
