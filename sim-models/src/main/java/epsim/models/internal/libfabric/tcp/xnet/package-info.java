/** tcp from 1.18, whose functions begin with {@code xnet_}: MSG and RDM endpoints under one lock for each domain. */
@NullMarked
package epsim.models.internal.libfabric.tcp.xnet;

import org.jspecify.annotations.NullMarked;
