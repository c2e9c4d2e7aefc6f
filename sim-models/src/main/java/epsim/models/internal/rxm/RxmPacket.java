package epsim.models.internal.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.models.internal.tcp.socket.Envelope;
import java.util.OptionalLong;

/**
 * {@code rxm_pkt}: the header in front of an application's message.
 *
 * @param sender the address of the peer
 */
record RxmPacket(long sender, long length, OptionalLong tag) implements Envelope {
    private static final Struct PACKET = Struct.named("rxm_pkt");
    private static final Field SENDER = PACKET.field("conn_id");
    private static final Field LENGTH = PACKET.field("size");
    private static final Field TAGGED = PACKET.field("op");
    private static final Field TAG = PACKET.field("tag");

    static final long SIZE = PACKET.size();

    static RxmPacket readFrom(Heap heap, long buffer) {
        OptionalLong tag =
                heap.read(buffer, TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(heap.read(buffer, TAG));
        return new RxmPacket(heap.read(buffer, SENDER), heap.read(buffer, LENGTH), tag);
    }

    @Override
    public long wireLength() {
        return SIZE + length;
    }

    @Override
    public void writeTo(Heap heap, long buffer) {
        heap.write(buffer, SENDER, sender);
        heap.write(buffer, LENGTH, length);
        heap.write(buffer, TAGGED, tag.isPresent() ? 1 : 0);
        heap.write(buffer, TAG, tag.orElse(0));
    }
}
