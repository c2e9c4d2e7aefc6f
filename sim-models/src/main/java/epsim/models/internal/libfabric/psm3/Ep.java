package epsim.models.internal.libfabric.psm3;

import epsim.core.Atomic;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;

/** {@code psmx3_fid_ep}: an endpoint with one context for both directions, or an alias of one. */
@Upstream(file = Ep.FILE)
final class Ep extends Pointer implements Fid {
    static final String FILE = "prov/psm3/src/psmx3_ep.c";

    private static final String TAGGED = "prov/psm3/src/psmx3_tagged.c";

    private static final Struct STRUCT = Struct.named("psmx3_fid_ep");
    static final Field SEND_CQ = STRUCT.field("send_cq");
    static final Field RECEIVE_CQ = STRUCT.field("recv_cq");
    private static final Field BASE = STRUCT.field("base_ep");
    private static final long SIZE = 512;

    /** The flags of {@code fi_trecvmsg}. */
    record Flags(boolean peek, boolean claim, boolean discard) {}

    private final Sim sim;
    private final TransferContext transfers;
    private final Atomic aliases;

    private Ep(Sim sim, String name, TransferContext transfers) {
        super(sim.heap(), sim.heap().calloc(SIZE, name));
        this.sim = sim;
        this.transfers = transfers;
        aliases = sim.atomic(name + ".ref", 0);
        heap.attach(address(), this);
    }

    @Upstream("psmx3_ep_open")
    static Ep open(Sim sim, Psm psm, String name, Cq sends, Cq receives) {
        Ep endpoint = new Ep(sim, name, new TransferContext(sim, psm, name));
        endpoint.set(SEND_CQ, sends.address());
        endpoint.set(RECEIVE_CQ, receives.address());
        sends.poll(endpoint.transfers);
        receives.poll(endpoint.transfers);
        return endpoint;
    }

    @Upstream("psmx3_ep_control")
    Ep alias(String name) {
        Ep alias = new Ep(sim, name, transfers);
        alias.set(SEND_CQ, get(SEND_CQ));
        alias.set(RECEIVE_CQ, get(RECEIVE_CQ));
        alias.set(BASE, address());
        aliases.addAndGet(1);
        return alias;
    }

    TransferContext transfers() {
        return transfers;
    }

    Cq cq(Field which) {
        return heap.attached(get(which), Cq.class);
    }

    /** The provider trusts that the context is the caller's to give, and writes 28 of its first 32 bytes. */
    @Upstream(value = "psmx3_tagged_send_specialized", file = TAGGED)
    void send(long buffer, long tag, Context context) {
        transfers.translateAddress();
        context.describe(Context.TAGGED_SEND, buffer, address());
        context.set(Context.REQUEST, transfers.queue().send(tag, buffer, context.address()));
    }

    @Upstream(value = "psmx3_tagged_recv_generic", file = TAGGED)
    void receive(long buffer, long tag, Context context, Flags flags) {
        MatchedQueue queue = transfers.queue();
        if (flags.peek()) {
            peek(tag, context, flags);
        } else if (flags.claim() && flags.discard()) {
            queue.discard(context.get(Context.REQUEST));
            cq(RECEIVE_CQ).enqueue(0);
        } else if (flags.claim()) {
            context.describe(Context.TAGGED_RECEIVE, buffer, address());
            queue.receiveClaimed(context.get(Context.REQUEST), buffer, context.address());
        } else {
            context.describe(Context.TAGGED_RECEIVE, buffer, address());
            context.set(Context.SIZE, MatchedQueue.MESSAGE_SIZE);
            context.set(Context.REQUEST, queue.receive(tag, buffer, context.address()));
        }
    }

    /** A peek that finds nothing succeeds, and says so in an error completion. */
    @Upstream(value = "psmx3_tagged_peek_generic", file = TAGGED)
    private void peek(long tag, Context context, Flags flags) {
        long request = transfers.queue().probe(tag, flags.claim() || flags.discard());
        if (request != 0 && flags.claim()) {
            context.set(Context.REQUEST, request);
        } else if (request != 0 && flags.discard()) {
            transfers.queue().discard(request);
        }
        cq(RECEIVE_CQ).enqueue(request == 0 ? Errno.ENOMSG.result() : 0);
    }

    /** Closing an alias only drops its reference: upstream never frees the copy, so it leaks. */
    @Override
    @Upstream("psmx3_ep_close")
    public int close() {
        if (get(BASE) != 0) {
            heap.attached(get(BASE), Ep.class).aliases.addAndGet(-1);
            return 0;
        }
        if (aliases.get() != 0) {
            return Errno.EBUSY.result();
        }
        transfers.free();
        heap.free(address());
        return 0;
    }
}
