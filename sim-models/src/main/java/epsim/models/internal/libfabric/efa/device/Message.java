package epsim.models.internal.libfabric.efa.device;

import com.google.common.collect.ImmutableList;
import epsim.models.fabric.TransmitFlag;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The header of a packet of EFA's protocol. Fields that a type does not have are zero.
 *
 * @param sendId the operation of the side that sends the data
 * @param receiveId the operation of the side that receives it
 * @param number the message's place in the order of its sender's messages
 * @param length the bytes in this packet; in a CTS or an RTR, the bytes that it allows
 * @param payload stands for the bytes: the packets of one message from a remote process have the same
 * @param memory in a peer's request to write or read, what {@link Adapter#remoteAccess} knows the memory by
 */
public record Message(
        Type type,
        int flags,
        int sendId,
        int receiveId,
        int number,
        long totalLength,
        long offset,
        long length,
        OptionalLong tag,
        long payload,
        int memory) {

    /** The request wants a RECEIPT. Upstream has a type of its own for each such request. */
    public static final int DELIVERY_COMPLETE = 1;

    public static final int REMOTE_DATA = 2;

    /** A long-CTS request that stands in for a long read which its receiver has refused. */
    public static final int READ_NACK = 4;

    public static final Message HANDSHAKE = reply(Type.HANDSHAKE, 0, 0, 0, 0);

    /** A write of nothing to nowhere, which makes a peer send its handshake. */
    public static final Message HANDSHAKE_REQUEST = reply(Type.EAGER_RTW, 0, 0, 0, 0);

    /** The flags of a header for an application's. */
    public static int flagsOf(Set<TransmitFlag> flags) {
        return (flags.contains(TransmitFlag.DELIVERY_COMPLETE) ? DELIVERY_COMPLETE : 0)
                | (flags.contains(TransmitFlag.REMOTE_DATA) ? REMOTE_DATA : 0);
    }

    /** A request that has none of its data yet. */
    public static Message request(Type type, int flags, int id, int number, long totalLength, OptionalLong tag) {
        boolean reads = type == Type.RTR;
        return new Message(type, flags, reads ? 0 : id, reads ? id : 0, number, totalLength, 0, 0, tag, 0, 0);
    }

    /** A packet that is no request. */
    public static Message reply(Type type, int sendId, int receiveId, long offset, long length) {
        return new Message(type, 0, sendId, receiveId, 0, 0, offset, length, OptionalLong.empty(), 0, 0);
    }

    /** A message of efa-direct, which has no header. */
    public static Message datagram(long length) {
        return request(Type.DATAGRAM, 0, 0, 0, length, OptionalLong.empty()).part(0, length);
    }

    /** The same header for a part of the data. */
    public Message part(long start, long bytes) {
        return new Message(type, flags, sendId, receiveId, number, totalLength, start, bytes, tag, payload, memory);
    }

    Message carrying(long bytes) {
        return new Message(type, flags, sendId, receiveId, number, totalLength, offset, length, tag, bytes, memory);
    }

    Message numbered(int place) {
        return new Message(type, flags, sendId, receiveId, place, totalLength, offset, length, tag, payload, memory);
    }

    Message naming(int access) {
        return new Message(type, flags, sendId, receiveId, number, totalLength, offset, length, tag, payload, access);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    @Override
    public String toString() {
        return switch (type) {
            case HANDSHAKE -> "handshake";
            case CTS -> "CTS for op " + sendId;
            case CTSDATA -> "data " + receiveId + "+" + offset;
            case EAGER_RTM, DATAGRAM -> "message " + number;
            case MEDIUM_RTM -> "message " + number + "+" + offset;
            case LONGCTS_RTM -> "request " + number;
            case LONGREAD_RTM -> "read request " + number;
            case EAGER_RTW, LONGCTS_RTW -> equals(HANDSHAKE_REQUEST) ? "handshake request" : "write of " + totalLength;
            case RTR -> "read of " + totalLength;
            case READRSP -> "read response for op " + receiveId;
            case EOR -> "EOR for op " + sendId;
            case RECEIPT -> "receipt for op " + sendId;
            case READ_NACK -> "NACK for op " + sendId;
            case READ_CONTEXT, WRITE_CONTEXT -> "RDMA request";
        };
    }

    /**
     * The packet types that the model has. RTM, RTW and RTR are requests to send a message, to write and to read. CTS is
     * clear to send, and EOR is end of read. A context never travels: it stands for an RDMA request.
     */
    public enum Type {
        HANDSHAKE,
        CTS,
        CTSDATA,
        EAGER_RTM,
        LONGCTS_RTM,
        MEDIUM_RTM,
        LONGREAD_RTM,
        EAGER_RTW,
        LONGCTS_RTW,
        RTR,
        READRSP,
        EOR,
        RECEIPT,
        READ_NACK,
        READ_CONTEXT,
        WRITE_CONTEXT,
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
            return switch (this) {
                case EAGER_RTM, MEDIUM_RTM, LONGCTS_RTM, LONGREAD_RTM, EAGER_RTW, LONGCTS_RTW, RTR -> true;
                default -> false;
            };
        }

        public boolean containsData() {
            return switch (this) {
                case EAGER_RTM, MEDIUM_RTM, LONGCTS_RTM, EAGER_RTW, LONGCTS_RTW, CTSDATA, READRSP -> true;
                default -> false;
            };
        }

        /** Whether the peer's operation cannot complete without it. */
        public boolean isAck() {
            return this == RECEIPT || this == EOR;
        }
    }
}
