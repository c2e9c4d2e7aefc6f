/** What lies under the tcp provider: sockets, poll sets, and remote processes that speak its protocol. */
@NullMarked
package epsim.models.internal.libfabric.tcp.socket;

import org.jspecify.annotations.NullMarked;
