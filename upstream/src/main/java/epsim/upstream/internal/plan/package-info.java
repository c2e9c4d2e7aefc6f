/** Turns a run of the model into a plan that the C scheduler follows on the real library. */
@NullMarked
package epsim.upstream.internal.plan;

import org.jspecify.annotations.NullMarked;
