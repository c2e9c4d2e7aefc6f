package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Sim;

/**
 * The sizes at which transfers stop being one step.
 *
 * @param segmentSize a longer message from a peer arrives in two parts
 * @param socketBuffer a longer send is written in two parts
 */
public record SocketSettings(Sim sim, long segmentSize, long socketBuffer) {}
