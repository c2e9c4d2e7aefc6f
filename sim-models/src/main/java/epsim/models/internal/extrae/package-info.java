/** Extrae's interposed {@code malloc} and {@code free}, and the loader's bookkeeping of thread-local storage. */
@NullMarked
package epsim.models.internal.extrae;

import org.jspecify.annotations.NullMarked;
