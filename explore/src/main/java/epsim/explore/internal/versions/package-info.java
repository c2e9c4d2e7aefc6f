/** One scenario on every upstream release. */
@NullMarked
package epsim.explore.internal.versions;

import org.jspecify.annotations.NullMarked;
