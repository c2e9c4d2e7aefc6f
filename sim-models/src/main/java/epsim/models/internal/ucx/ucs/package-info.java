/** UCX's handler for error signals, and an application that crashes under it. */
@NullMarked
package epsim.models.internal.ucx.ucs;

import org.jspecify.annotations.NullMarked;
