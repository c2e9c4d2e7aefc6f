package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** {@code efa_rdm_pke}: a packet, with its header. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke.c")
final class Packet extends Pointer {
    static final int RNR_RETRANSMIT = 1 << 1;
    static final int IN_OUTSTANDING_PACKETS = 1 << 7;
    static final int IN_QUEUED_PACKETS = 1 << 8;

    /** The struct and the device's MTU, whatever {@code packet-size} says. */
    static final int SIZE = 128 + 8928;

    private static final Struct PKE = Struct.named("efa_rdm_pke");
    static final Field ENTRY = PKE.listNode("entry");
    private static final Field EP = PKE.field("ep");
    static final Field OP = PKE.field("ope");
    static final Field PEER = PKE.field("peer");
    private static final Field SOURCE = PKE.field("alloc_type", 4);
    static final Field FLAGS = PKE.field("flags", 4);
    private static final Field TYPE = PKE.fieldAt("hdr.type", 128, 4);
    static final Field TAGGED = PKE.field("hdr.flags", 4);
    static final Field SEND_ID = PKE.field("hdr.send_id", 4);
    static final Field RECEIVE_ID = PKE.field("hdr.recv_id", 4);
    static final Field NUMBER = PKE.field("hdr.msg_id", 4);
    static final Field TOTAL_LENGTH = PKE.field("hdr.msg_length");
    static final Field OFFSET = PKE.field("hdr.seg_offset");
    static final Field LENGTH = PKE.field("hdr.seg_length");
    static final Field TAG = PKE.field("hdr.tag");

    /** The pool that a packet comes from. */
    enum Source {
        TRANSMIT,
        RECEIVE,
        UNEXPECTED,
        OUT_OF_ORDER;

        private static final ImmutableList<Source> BY_CODE = ImmutableList.copyOf(values());

        static Source of(long code) {
            return BY_CODE.get(Math.floorMod(code, BY_CODE.size()));
        }
    }

    final Efa efa;

    Packet(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    @Upstream("efa_rdm_pke_alloc")
    @SuppressWarnings("EnumOrdinal")
    static @Nullable Packet alloc(EfaEndpoint ep, Source source) {
        long address = ep.pools.packets(source).alloc();
        if (address == 0) {
            return null;
        }
        Packet packet = new Packet(ep.efa, address);
        ep.efa.dlist.initNode(address, ENTRY);
        packet.set(EP, ep.address());
        packet.set(SOURCE, source.ordinal());
        packet.set(FLAGS, 0);
        packet.set(OP, 0);
        packet.set(PEER, 0);
        return packet;
    }

    EfaEndpoint endpoint() {
        return heap.attached(get(EP), EfaEndpoint.class);
    }

    Op op() {
        return new Op(efa, get(OP));
    }

    EfaPeer peer() {
        return new EfaPeer(efa, get(PEER));
    }

    Message.Type type() {
        return Message.Type.of(get(TYPE));
    }

    OptionalLong tag() {
        return get(TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(get(TAG));
    }

    Message read() {
        return new Message(
                type(),
                (int) get(SEND_ID),
                (int) get(RECEIVE_ID),
                (int) get(NUMBER),
                get(TOTAL_LENGTH),
                get(OFFSET),
                get(LENGTH),
                tag());
    }

    @SuppressWarnings("EnumOrdinal")
    void write(Message message) {
        set(TYPE, message.type().ordinal());
        set(SEND_ID, message.sendId());
        set(RECEIVE_ID, message.receiveId());
        set(NUMBER, message.number());
        set(TOTAL_LENGTH, message.totalLength());
        set(OFFSET, message.offset());
        set(LENGTH, message.length());
        set(TAGGED, message.tag().isPresent() ? 1 : 0);
        set(TAG, message.tag().orElse(0));
    }

    /** Copies a packet that has to wait out of the device's buffer, so that the buffer can be posted again. */
    @Upstream("efa_rdm_pke_clone")
    Packet setAside(Source destination) {
        if (Source.of(get(SOURCE)) != Source.RECEIVE) {
            return this;
        }
        Packet copy = alloc(endpoint(), destination);
        if (copy == null) {
            throw efa.abort("it cannot copy a packet that has to wait");
        }
        copy.write(read());
        copy.set(PEER, get(PEER));
        releaseRx();
        return copy;
    }

    /** Appends the packet to a list, whose flag it gets in builds that keep such flags. */
    void link(long head, int listFlag) {
        efa.dlist.insertTail(address(), ENTRY, head);
        if (efa.has(EfaFix.PACKET_LIST_FLAGS)) {
            setBits(FLAGS, listFlag);
        }
    }

    void unlink(int listFlag) {
        efa.dlist.remove(address(), ENTRY);
        clearBits(FLAGS, listFlag);
    }

    @Upstream("efa_rdm_pke_release_tx")
    void releaseTx() {
        EfaEndpoint ep = endpoint();
        if (hasAny(FLAGS, IN_OUTSTANDING_PACKETS | IN_QUEUED_PACKETS)) {
            unlink(IN_OUTSTANDING_PACKETS | IN_QUEUED_PACKETS);
        }
        if (hasAny(FLAGS, RNR_RETRANSMIT)) {
            ep.add(EfaEndpoint.RNR_QUEUED, -1);
        }
        release(ep);
    }

    @Upstream("efa_rdm_pke_release_rx")
    void releaseRx() {
        EfaEndpoint ep = endpoint();
        if (Source.of(get(SOURCE)) == Source.RECEIVE) {
            ep.add(EfaEndpoint.RX_TO_POST, 1);
        }
        release(ep);
    }

    @Upstream("efa_rdm_pke_release")
    private void release(EfaEndpoint ep) {
        set(FLAGS, 0);
        ep.pools.packets(Source.of(get(SOURCE))).free(address());
    }
}
