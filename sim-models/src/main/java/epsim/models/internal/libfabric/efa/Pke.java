package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code efa_rdm_pke}: a packet, with its header. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke.c")
final class Pke extends Pointer {
    static final int RNR_RETRANSMIT = 1 << 1;
    static final int DC_LONGCTS_DATA = 1 << 3;
    static final int IN_PEER_OUTSTANDING_TX_PKTS = 1 << 7;
    static final int IN_OPE_QUEUED_PKTS = 1 << 8;

    /** In {@code hdr.flags}, beside the flags of a {@link Message}. */
    private static final int TAGGED = 1 << 8;

    /** The struct and the device's MTU, whatever {@code packet-size} says. */
    static final int SIZE = 128 + 8928;

    private static final Struct PKE = Struct.named("efa_rdm_pke");
    static final Field ENTRY = PKE.listNode("entry");
    private static final Field EP = PKE.field("ep");
    static final Field OPE = PKE.field("ope");
    static final Field PEER = PKE.field("peer");
    /** The next packet of a medium message that waits. */
    static final Field NEXT = PKE.field("next");

    private static final Field ALLOC_TYPE = PKE.field("alloc_type", 4);
    static final Field FLAGS = PKE.field("flags", 4);
    private static final Field TYPE = PKE.fieldAt("hdr.type", 128, 4);
    static final Field HDR_FLAGS = PKE.field("hdr.flags", 4);
    static final Field SEND_ID = PKE.field("hdr.send_id", 4);
    static final Field RECV_ID = PKE.field("hdr.recv_id", 4);
    static final Field MSG_ID = PKE.field("hdr.msg_id", 4);
    static final Field MSG_LENGTH = PKE.field("hdr.msg_length");
    static final Field SEG_OFFSET = PKE.field("hdr.seg_offset");
    static final Field SEG_LENGTH = PKE.field("hdr.seg_length");
    static final Field TAG = PKE.field("hdr.tag");
    static final Field RMA_IOV = PKE.field("hdr.rma_iov");
    static final Field PAYLOAD = PKE.field("payload");

    /** The pool that a packet comes from. */
    enum AllocType {
        EFA_TX_POOL,
        EFA_RX_POOL,
        UNEXP_POOL,
        OOO_POOL;

        private static final ImmutableList<AllocType> BY_CODE = ImmutableList.copyOf(values());

        static AllocType of(long code) {
            return BY_CODE.get(Math.floorMod(code, BY_CODE.size()));
        }
    }

    final Efa efa;

    Pke(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    @Upstream("efa_rdm_pke_alloc")
    @SuppressWarnings("EnumOrdinal")
    static @Nullable Pke alloc(EfaRdmEp ep, AllocType source) {
        long address = ep.pools.packets(source).alloc();
        if (address == 0) {
            return null;
        }
        Pke pke = new Pke(ep.efa, address);
        ep.efa.dlist.initNode(address, ENTRY);
        pke.set(EP, ep.address());
        pke.set(ALLOC_TYPE, source.ordinal());
        pke.set(FLAGS, 0);
        pke.set(NEXT, 0);
        pke.set(OPE, 0);
        pke.set(PEER, 0);
        return pke;
    }

    EfaRdmEp endpoint() {
        return heap.attached(get(EP), EfaRdmEp.class);
    }

    Ope ope() {
        return new Ope(efa, get(OPE));
    }

    EfaRdmPeer peer() {
        return new EfaRdmPeer(efa, get(PEER));
    }

    Message.Type type() {
        return Message.Type.of(get(TYPE));
    }

    OptionalLong tag() {
        return !hasAny(HDR_FLAGS, TAGGED) ? OptionalLong.empty() : OptionalLong.of(get(TAG));
    }

    Message read() {
        return new Message(
                type(),
                (int) get(HDR_FLAGS) & ~TAGGED,
                (int) get(SEND_ID),
                (int) get(RECV_ID),
                (int) get(MSG_ID),
                get(MSG_LENGTH),
                get(SEG_OFFSET),
                get(SEG_LENGTH),
                tag(),
                get(PAYLOAD),
                (int) get(RMA_IOV));
    }

    @SuppressWarnings("EnumOrdinal")
    void write(Message message) {
        set(TYPE, message.type().ordinal());
        set(SEND_ID, message.sendId());
        set(RECV_ID, message.receiveId());
        set(MSG_ID, message.number());
        set(MSG_LENGTH, message.totalLength());
        set(SEG_OFFSET, message.offset());
        set(SEG_LENGTH, message.length());
        set(HDR_FLAGS, message.flags() | (message.tag().isPresent() ? TAGGED : 0));
        set(RMA_IOV, message.memory());
        set(TAG, message.tag().orElse(0));
        set(PAYLOAD, message.payload());
    }

    /** Copies a packet that has to wait out of the device's buffer, so that the buffer can be posted again. */
    @Upstream("efa_rdm_pke_clone")
    Pke cloneInto(AllocType destination) {
        if (AllocType.of(get(ALLOC_TYPE)) != AllocType.EFA_RX_POOL) {
            return this;
        }
        Pke copy = alloc(endpoint(), destination);
        if (copy == null) {
            throw efa.abort("it cannot copy a packet that has to wait");
        }
        copy.write(read());
        copy.set(PEER, get(PEER));
        releaseRx();
        return copy;
    }

    @Upstream("efa_rdm_pke_append")
    void append(Pke last) {
        Pke end = this;
        Loop loop = efa.sim.loop();
        for (loop.lap(end.address()); end.get(NEXT) != 0; loop.lap(end.address())) {
            end = new Pke(efa, end.get(NEXT));
        }
        end.set(NEXT, last.address());
    }

    /** Takes apart the chain that begins here, and hands each packet to {@code body}, which may release it. */
    void unchain(Consumer<Pke> body) {
        for (long next = address(); next != 0; ) {
            Pke pke = new Pke(efa, next);
            next = pke.get(NEXT);
            pke.set(NEXT, 0);
            body.accept(pke);
        }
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
        EfaRdmEp ep = endpoint();
        if (hasAny(FLAGS, IN_PEER_OUTSTANDING_TX_PKTS | IN_OPE_QUEUED_PKTS)) {
            unlink(IN_PEER_OUTSTANDING_TX_PKTS | IN_OPE_QUEUED_PKTS);
        }
        if (hasAny(FLAGS, RNR_RETRANSMIT)) {
            ep.add(EfaRdmEp.RNR_QUEUED_PKT_CNT, -1);
        }
        release(ep);
    }

    @Upstream("efa_rdm_pke_release_rx")
    void releaseRx() {
        EfaRdmEp ep = endpoint();
        if (AllocType.of(get(ALLOC_TYPE)) == AllocType.EFA_RX_POOL) {
            ep.add(EfaRdmEp.RX_PKTS_TO_POST, 1);
        }
        release(ep);
    }

    @Upstream("efa_rdm_pke_release")
    private void release(EfaRdmEp ep) {
        set(FLAGS, 0);
        ep.pools.packets(AllocType.of(get(ALLOC_TYPE))).free(address());
    }
}
