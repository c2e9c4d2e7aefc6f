package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import java.util.OptionalLong;

/**
 * {@code rxm_pkt}: the header of all that one rxm sends to another.
 *
 * @param sender the address of the peer that it came from
 * @param length of the application's message
 * @param messageId of a rendezvous: the index of the sender's buffer
 * @param payload how much of the message follows the header
 */
record RxmPacket(Type type, long sender, long length, OptionalLong tag, long messageId, long payload)
        implements Envelope {
    enum Type {
        /** The message follows the header. */
        EAGER,
        FIRST_SEGMENT,
        MIDDLE_SEGMENT,
        LAST_SEGMENT,
        /** The message is in the sender's memory. */
        RNDV_REQUEST,
        RNDV_READ_DONE,
        /** The receiver says where the message is to be written. */
        RNDV_WRITE_DATA,
        RNDV_WRITE_DONE,
        /** What damaged memory may hold. */
        UNKNOWN
    }

    private static final ImmutableList<Type> TYPES = ImmutableList.copyOf(Type.values());

    private static final Struct PACKET = Struct.named("rxm_pkt");
    private static final Field TYPE = PACKET.field("type");
    private static final Field CONN_ID = PACKET.field("conn_id");
    private static final Field MSG_ID = PACKET.field("msg_id");
    private static final Field LENGTH = PACKET.field("size");
    private static final Field SEG_SIZE = PACKET.field("seg_size");
    private static final Field TAGGED = PACKET.field("op");
    private static final Field TAG = PACKET.field("tag");

    static final long SIZE = PACKET.size();

    static RxmPacket readFrom(Heap heap, long buffer) {
        long type = heap.read(buffer, TYPE);
        return new RxmPacket(
                type >= 0 && type < TYPES.size() ? TYPES.get((int) type) : Type.UNKNOWN,
                heap.read(buffer, CONN_ID),
                heap.read(buffer, LENGTH),
                heap.read(buffer, TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(heap.read(buffer, TAG)),
                heap.read(buffer, MSG_ID),
                heap.read(buffer, SEG_SIZE));
    }

    /** The next packet of this one's rendezvous. */
    RxmPacket answer(Type next, long from) {
        return new RxmPacket(next, from, 0, OptionalLong.empty(), messageId, 0);
    }

    boolean isSegment() {
        return type == Type.FIRST_SEGMENT || type == Type.MIDDLE_SEGMENT || type == Type.LAST_SEGMENT;
    }

    boolean isContinuedBy(RxmPacket other) {
        return other.isSegment() && other.sender == sender && other.messageId == messageId;
    }

    @Override
    public long wireLength() {
        return SIZE + payload;
    }

    @Override
    public void writeTo(Heap heap, long buffer) {
        heap.write(buffer, TYPE, TYPES.indexOf(type));
        heap.write(buffer, CONN_ID, sender);
        heap.write(buffer, MSG_ID, messageId);
        heap.write(buffer, LENGTH, length);
        heap.write(buffer, SEG_SIZE, payload);
        heap.write(buffer, TAGGED, tag.isPresent() ? 1 : 0);
        heap.write(buffer, TAG, tag.orElse(0));
    }
}
