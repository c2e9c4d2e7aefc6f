/** The UCT transports under the UCP model, tcp and rc_verbs, and the network between them and the peers. */
@NullMarked
package epsim.models.internal.ucx.ucp.transport;

import org.jspecify.annotations.NullMarked;
