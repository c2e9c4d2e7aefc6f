/** libfabric's interfaces: the {@code fi_*} entry points, and what a layered provider calls in its core provider. */
@NullMarked
package epsim.models.internal.libfabric.api;

import org.jspecify.annotations.NullMarked;
