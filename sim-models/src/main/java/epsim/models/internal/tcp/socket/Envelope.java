package epsim.models.internal.tcp.socket;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import java.util.OptionalLong;

/**
 * The header that a layered provider puts in front of an application's message.
 *
 * @param sender the address of the {@link RemotePeer}
 */
public record Envelope(long sender, long length, OptionalLong tag) {
    private static final Struct PACKET = Struct.named("rxm_pkt");
    private static final Field SENDER = PACKET.field("conn_id");
    private static final Field LENGTH = PACKET.field("size");
    private static final Field TAGGED = PACKET.field("op");
    private static final Field TAG = PACKET.field("tag");

    public static final long SIZE = PACKET.size();

    public static Envelope readFrom(Heap heap, long buffer) {
        OptionalLong tag =
                heap.read(buffer, TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(heap.read(buffer, TAG));
        return new Envelope(heap.read(buffer, SENDER), heap.read(buffer, LENGTH), tag);
    }

    public void writeTo(Heap heap, long buffer) {
        heap.write(buffer, SENDER, sender);
        heap.write(buffer, LENGTH, length);
        heap.write(buffer, TAGGED, tag.isPresent() ? 1 : 0);
        heap.write(buffer, TAG, tag.orElse(0));
    }
}
