/** Records which modelled functions the runs entered. */
@NullMarked
package epsim.explore.internal.coverage;

import org.jspecify.annotations.NullMarked;
