/** libfabric's public entry points, which are the outermost frames of a provider's stacks. */
@NullMarked
package epsim.models.internal.libfabric.api;

import org.jspecify.annotations.NullMarked;
