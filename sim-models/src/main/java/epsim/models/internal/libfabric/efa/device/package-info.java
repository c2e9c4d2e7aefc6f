/** What lies below the EFA provider: rdma-core, the network adapter and the processes at the other end. */
@NullMarked
package epsim.models.internal.libfabric.efa.device;

import org.jspecify.annotations.NullMarked;
