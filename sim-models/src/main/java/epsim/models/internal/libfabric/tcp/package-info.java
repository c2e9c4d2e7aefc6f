/**
 * libfabric's tcp provider in both generations: {@code Tcpx*} up to 1.17 and {@code Xnet*} from 1.18. The {@code Tcp*}
 * classes hold what the two do alike, and are what rxm sees of either.
 */
@NullMarked
package epsim.models.internal.libfabric.tcp;

import org.jspecify.annotations.NullMarked;
