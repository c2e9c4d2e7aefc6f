/** libfabric's EFA provider, for {@code FI_EP_RDM} endpoints on a device without RDMA. */
@NullMarked
package epsim.models.internal.libfabric.efa;

import org.jspecify.annotations.NullMarked;
