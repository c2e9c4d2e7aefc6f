/** libfabric's tcp provider. {@code TcpProvider} starts the generation that a build has: {@code tcpx} or {@code xnet}. */
@NullMarked
package epsim.models.internal.libfabric.tcp;

import org.jspecify.annotations.NullMarked;
