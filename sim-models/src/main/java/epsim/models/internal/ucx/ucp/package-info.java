/** UCX's protocol layer: workers, endpoints, requests, flush, close and error handling. */
@NullMarked
package epsim.models.internal.ucx.ucp;

import org.jspecify.annotations.NullMarked;
