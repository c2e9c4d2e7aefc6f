/** Hardware tag matching in UCX's rc_mlx5 transport, the device behind it, and UCX's own test of it. */
@NullMarked
package epsim.models.internal.ucx.uct;

import org.jspecify.annotations.NullMarked;
