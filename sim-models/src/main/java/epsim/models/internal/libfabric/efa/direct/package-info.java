/**
 * The {@code efa-direct} fabric of libfabric's EFA provider, in which each operation is one request to the device. Start at
 * {@code DirectEp} and {@code DirectCq}.
 */
@NullMarked
package epsim.models.internal.libfabric.efa.direct;

import org.jspecify.annotations.NullMarked;
