/** libfabric's rxm provider, which builds RDM endpoints out of a core provider's MSG endpoints. */
@NullMarked
package epsim.models.internal.libfabric.rxm;

import org.jspecify.annotations.NullMarked;
