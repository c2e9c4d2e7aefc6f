/** Legal applications of the UCP API. */
@NullMarked
package epsim.explore.internal.generate.ucp;

import org.jspecify.annotations.NullMarked;
