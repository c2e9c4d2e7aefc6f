package epsim.models.internal.libfabric.efa.device;

import java.util.ArrayList;
import java.util.List;

/**
 * What both ends of a transfer agree on.
 *
 * @param packetSize the bytes of a message that fit in one packet
 * @param window the bytes that one CTS allows
 * @param mediumSize the longest message that is sent at once
 * @param readSize the shortest message that its receiver fetches by RDMA
 * @param reorders whether a reply may overtake other replies, and the completion of the packet that caused it
 * @param rdma whether the devices can read and write remote memory
 * @param unsolicitedWrites whether a write with immediate data does without a posted buffer
 */
public record WireSettings(
        long packetSize,
        long window,
        long mediumSize,
        long readSize,
        boolean reorders,
        boolean rdma,
        boolean unsolicitedWrites) {

    /** The protocol of a message. Only its handshake tells that the receiver can read. */
    public Message.Type rtmFor(long length, boolean hasHandshake) {
        if (rdma && hasHandshake && length >= readSize) {
            return Message.Type.LONGREAD_RTM;
        }
        if (length <= packetSize) {
            return Message.Type.EAGER_RTM;
        }
        return length <= mediumSize ? Message.Type.MEDIUM_RTM : Message.Type.LONGCTS_RTM;
    }

    /** The protocol of a write without RDMA. */
    public Message.Type rtwFor(long length) {
        return length <= packetSize ? Message.Type.EAGER_RTW : Message.Type.LONGCTS_RTW;
    }

    /** The packets in which a request travels, each with as much of the data as its protocol gives it. */
    public List<Message> packetsOf(Message request) {
        long total = request.totalLength();
        return switch (request.type()) {
            case MEDIUM_RTM -> split(request, 0, total, Long.MAX_VALUE);
            case LONGREAD_RTM -> List.of(request);
            case RTR -> List.of(request.part(0, Math.min(total, window)));
            default -> List.of(request.part(0, Math.min(total, packetSize)));
        };
    }

    /** At most {@code limit} packets with this header, for the bytes from {@code start} up to {@code end}. */
    public List<Message> split(Message header, long start, long end, long limit) {
        List<Message> packets = new ArrayList<>();
        for (long offset = start; offset < end && packets.size() < limit; offset += packetSize) {
            packets.add(header.part(offset, Math.min(packetSize, end - offset)));
        }
        return packets;
    }
}
