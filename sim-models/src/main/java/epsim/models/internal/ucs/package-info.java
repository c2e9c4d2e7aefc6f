/** UCX's handler for error signals, and an application that crashes under it. */
@NullMarked
package epsim.models.internal.ucs;

import org.jspecify.annotations.NullMarked;
