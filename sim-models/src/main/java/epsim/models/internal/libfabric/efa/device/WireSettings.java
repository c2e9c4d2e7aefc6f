package epsim.models.internal.libfabric.efa.device;

/**
 * What both ends of a transfer agree on.
 *
 * @param packetSize the bytes of a message that fit in one packet
 * @param window the bytes that one CTS allows
 * @param reorders whether a reply may overtake other replies, and the completion of the packet that caused it
 * @param rdma whether the devices can read and write remote memory
 * @param unsolicitedWrites whether a write with immediate data does without a posted buffer
 */
public record WireSettings(long packetSize, long window, boolean reorders, boolean rdma, boolean unsolicitedWrites) {}
