/** libfabric's building blocks under their upstream names: lists, locks, reference counts and buffer pools. */
@NullMarked
package epsim.models.internal.libfabric.ofi;

import org.jspecify.annotations.NullMarked;
