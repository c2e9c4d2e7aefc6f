/** What both generations of tcp do alike: the fix switches, a MSG endpoint's state and queues, and the listener. */
@NullMarked
package epsim.models.internal.libfabric.tcp.common;

import org.jspecify.annotations.NullMarked;
