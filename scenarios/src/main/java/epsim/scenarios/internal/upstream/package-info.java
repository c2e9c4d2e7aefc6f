/** The upstream functions that a model follows: which there are, which a sweep entered, and which upstream changed. */
@NullMarked
package epsim.scenarios.internal.upstream;

import org.jspecify.annotations.NullMarked;
