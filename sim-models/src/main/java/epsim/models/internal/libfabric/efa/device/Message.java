package epsim.models.internal.libfabric.efa.device;

import com.google.common.collect.ImmutableList;
import java.util.OptionalLong;

/**
 * The header of a packet of EFA's protocol. Fields that a type does not have are zero.
 *
 * @param sendId the sender's operation
 * @param receiveId the receiver's operation
 * @param number the message's place in the order of its sender's messages
 * @param length the bytes in this packet; in a CTS, the bytes that it allows
 * @param payload stands for the bytes: the packets of one message from a remote process have the same
 */
public record Message(
        Type type,
        int sendId,
        int receiveId,
        int number,
        long totalLength,
        long offset,
        long length,
        OptionalLong tag,
        long payload) {

    public static final Message HANDSHAKE = new Message(Type.HANDSHAKE, 0, 0, 0, 0, 0, 0, OptionalLong.empty(), 0);

    /** The first packet of a message, which holds as much of it as fits. */
    public static Message request(int sendId, int number, long totalLength, long packetSize, OptionalLong tag) {
        Type type = totalLength <= packetSize ? Type.EAGER_RTM : Type.LONGCTS_RTM;
        return new Message(type, sendId, 0, number, totalLength, 0, Math.min(totalLength, packetSize), tag, 0);
    }

    public static Message clearToSend(int sendId, int receiveId, long window) {
        return new Message(Type.CTS, sendId, receiveId, 0, 0, 0, window, OptionalLong.empty(), 0);
    }

    public static Message data(int receiveId, long offset, long length) {
        return new Message(Type.CTSDATA, 0, receiveId, 0, 0, offset, length, OptionalLong.empty(), 0);
    }

    /** A message of efa-direct, which has no header. */
    public static Message datagram(long length) {
        return new Message(Type.DATAGRAM, 0, 0, 0, length, 0, length, OptionalLong.empty(), 0);
    }

    Message carrying(long bytes) {
        return new Message(type, sendId, receiveId, number, totalLength, offset, length, tag, bytes);
    }

    @Override
    public String toString() {
        return switch (type) {
            case HANDSHAKE -> "handshake";
            case CTS -> "CTS for op " + sendId;
            case CTSDATA -> "data " + receiveId + "+" + offset;
            case EAGER_RTM -> "message " + number;
            case LONGCTS_RTM -> "request " + number;
            case DATAGRAM -> "message of " + length;
        };
    }

    /** The packet types that the model has. RTM is a request to send a message, CTS is clear to send. */
    public enum Type {
        HANDSHAKE,
        CTS,
        CTSDATA,
        EAGER_RTM,
        LONGCTS_RTM,
        DATAGRAM;

        private static final ImmutableList<Type> BY_CODE = ImmutableList.copyOf(values());

        /** Damaged memory holds any number, which then stands for some type. */
        public static Type of(long code) {
            return BY_CODE.get(Math.floorMod(code, BY_CODE.size()));
        }

        /** A request carries its sender's address. A handshake has the connection id, and the device tells the rest. */
        public boolean namesItsSender() {
            return isRequest() || this == HANDSHAKE;
        }

        public boolean isRequest() {
            return this == EAGER_RTM || this == LONGCTS_RTM;
        }
    }
}
