/** tcp up to 1.17, whose functions begin with {@code tcpx_}: MSG endpoints with a lock each. */
@NullMarked
package epsim.models.internal.libfabric.tcp.tcpx;

import org.jspecify.annotations.NullMarked;
