/** The upstream functions that a model follows: which there are, which a sweep entered, and which upstream changed. */
@NullMarked
package epsim.upstream.internal.drift;

import org.jspecify.annotations.NullMarked;
