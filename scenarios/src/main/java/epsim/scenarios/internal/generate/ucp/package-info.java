/** Legal applications of the UCP API. */
@NullMarked
package epsim.scenarios.internal.generate.ucp;

import org.jspecify.annotations.NullMarked;
