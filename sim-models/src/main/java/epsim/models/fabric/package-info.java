/** The libfabric calls that scenarios make. Results are 0 or more, or a negative {@link epsim.models.fabric.Errno}. */
@NullMarked
package epsim.models.fabric;

import org.jspecify.annotations.NullMarked;
