/** UCX's protocol layer as a provider. The library is in {@code core} and {@code transport}, its caller in {@code application}. */
@NullMarked
package epsim.models.internal.ucx.ucp;

import org.jspecify.annotations.NullMarked;
