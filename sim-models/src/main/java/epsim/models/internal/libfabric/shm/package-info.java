/**
 * libfabric's shm provider. Start at {@code SmrEp}, whose transfers take one of two shapes: the {@code Resp} classes up to
 * 2.4, and the {@code Return} classes from 2.5. {@code Segment} is the shared memory, and {@code PeerProcess} its other user.
 */
@NullMarked
package epsim.models.internal.libfabric.shm;

import org.jspecify.annotations.NullMarked;
