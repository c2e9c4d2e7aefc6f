package epsim.models.internal.libfabric.psm3;

import epsim.core.Atomic;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import java.util.Set;

/** {@code psmx3_fid_ep}: an endpoint with one context for both directions, or an alias of one. */
@Upstream(file = Psmx3Ep.FILE)
final class Psmx3Ep extends Pointer implements Fid {
    static final String FILE = "prov/psm3/src/psmx3_ep.c";

    private static final String TAGGED = "prov/psm3/src/psmx3_tagged.c";

    private static final Struct STRUCT = Struct.named("psmx3_fid_ep");
    static final Field SEND_CQ = STRUCT.field("send_cq");
    static final Field RECV_CQ = STRUCT.field("recv_cq");
    private static final Field BASE_EP = STRUCT.field("base_ep");
    private static final long SIZE = 512;

    /** The flags of {@code fi_trecvmsg}. */
    record Flags(boolean peek, boolean claim, boolean discard) {}

    private final Sim sim;
    private final Set<Psm3Fix> fixes;
    private final TrxCtxt trxCtxt;
    private final Atomic ref;

    private Psmx3Ep(Sim sim, Set<Psm3Fix> fixes, String name, TrxCtxt transfers) {
        super(sim.heap(), sim.heap().calloc(SIZE, name));
        this.sim = sim;
        this.fixes = fixes;
        this.trxCtxt = transfers;
        ref = sim.atomic(name + ".ref", 0);
        heap.attach(address(), this);
    }

    @Upstream("psmx3_ep_open")
    static Psmx3Ep open(Sim sim, Set<Psm3Fix> fixes, Psm psm, String name, Psmx3Cq sends, Psmx3Cq receives) {
        Psmx3Ep endpoint = new Psmx3Ep(sim, fixes, name, new TrxCtxt(sim, psm, name));
        endpoint.set(SEND_CQ, sends.address());
        endpoint.set(RECV_CQ, receives.address());
        sends.addPollCtxt(endpoint.trxCtxt);
        receives.addPollCtxt(endpoint.trxCtxt);
        return endpoint;
    }

    @Upstream("psmx3_ep_control")
    Psmx3Ep alias(String name) {
        Psmx3Ep alias = new Psmx3Ep(sim, fixes, name, trxCtxt);
        alias.set(SEND_CQ, get(SEND_CQ));
        alias.set(RECV_CQ, get(RECV_CQ));
        alias.set(BASE_EP, address());
        ref.addAndGet(1);
        return alias;
    }

    TrxCtxt trxCtxt() {
        return trxCtxt;
    }

    Psmx3Cq cq(Field which) {
        return heap.attached(get(which), Psmx3Cq.class);
    }

    /** The provider trusts that the context is the caller's to give, and writes 28 of its first 32 bytes. */
    @Upstream(value = "psmx3_tagged_send_specialized", file = TAGGED)
    void taggedSend(long buffer, long tag, FiContext context) {
        trxCtxt.avTranslateAddr();
        context.describe(FiContext.TSEND, buffer, address());
        context.set(FiContext.REQ, trxCtxt.queue().isend2(tag, buffer, context.address()));
    }

    @Upstream(value = "psmx3_tagged_recv_generic", file = TAGGED)
    void taggedRecv(long buffer, long tag, FiContext context, Flags flags) {
        MatchedQueue queue = trxCtxt.queue();
        if (flags.peek()) {
            taggedPeek(tag, context, flags);
        } else if (flags.claim() && flags.discard()) {
            queue.wait2(context.get(FiContext.REQ));
            cq(RECV_CQ).enqueueEvent(0);
        } else if (flags.claim()) {
            context.describe(FiContext.TRECV, buffer, address());
            queue.imrecv(context.get(FiContext.REQ), buffer, context.address());
        } else {
            context.describe(FiContext.TRECV, buffer, address());
            context.set(FiContext.SIZE, MatchedQueue.MESSAGE_SIZE);
            context.set(FiContext.REQ, queue.irecv2(tag, buffer, context.address()));
        }
    }

    /** A peek that finds nothing succeeds, and says so in an error completion. */
    @Upstream(value = "psmx3_tagged_peek_generic", file = TAGGED)
    private void taggedPeek(long tag, FiContext context, Flags flags) {
        long request = trxCtxt.queue().iprobe2(tag, flags.claim() || flags.discard());
        if (request != 0 && flags.claim()) {
            context.set(FiContext.REQ, request);
        } else if (request != 0 && flags.discard()) {
            trxCtxt.queue().wait2(request);
        }
        cq(RECV_CQ).enqueueEvent(request == 0 ? Errno.ENOMSG.result() : 0);
    }

    /** Closing an alias only drops its reference: upstream never frees the copy, so it leaks. */
    @Override
    @Upstream("psmx3_ep_close")
    public int close() {
        if (get(BASE_EP) != 0) {
            heap.attached(get(BASE_EP), Psmx3Ep.class).ref.addAndGet(-1);
            if (fixes.contains(Psm3Fix.ALIAS_CLOSE_FREES)) {
                heap.free(address());
            }
            return 0;
        }
        if (ref.get() != 0) {
            return Errno.EBUSY.result();
        }
        trxCtxt.free();
        heap.free(address());
        return 0;
    }
}
