/** One scenario on every upstream release. */
@NullMarked
package epsim.scenarios.internal.versions;

import org.jspecify.annotations.NullMarked;
