/** libfabric's rxm provider, which builds RDM endpoints out of the tcp provider's MSG endpoints. */
@NullMarked
package epsim.models.internal.libfabric.rxm;

import org.jspecify.annotations.NullMarked;
