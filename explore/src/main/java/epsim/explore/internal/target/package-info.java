/** What a search runs: a bare program, or a scenario on one build of its provider. */
@NullMarked
package epsim.explore.internal.target;

import org.jspecify.annotations.NullMarked;
