/** UCP's workers, endpoints, requests, flush, close and error handling. */
@NullMarked
package epsim.models.internal.ucx.ucp.core;

import org.jspecify.annotations.NullMarked;
