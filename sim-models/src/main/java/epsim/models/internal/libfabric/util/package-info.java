/**
 * libfabric's {@code prov/util}: the base of a provider's domain, queues, address vector and endpoint.
 *
 * <p>As in C, a provider's struct starts with the util struct. The provider lays out its fields with {@code extend},
 * allocates the whole, constructs its subclass on that address, calls {@code init} where there is one, and frees the
 * block itself after the util code's close or cleanup function.
 */
@NullMarked
package epsim.models.internal.libfabric.util;

import org.jspecify.annotations.NullMarked;
