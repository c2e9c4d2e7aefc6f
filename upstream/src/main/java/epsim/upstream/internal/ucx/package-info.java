/**
 * {@code export} and {@code confirm} for the model {@code ucp}, on the real UCX over tcp and loopback. Start at
 * {@link epsim.upstream.internal.ucx.UcxExport}, and then read {@link epsim.upstream.internal.ucx.UcxConfirmer}.
 */
@NullMarked
package epsim.upstream.internal.ucx;

import org.jspecify.annotations.NullMarked;
