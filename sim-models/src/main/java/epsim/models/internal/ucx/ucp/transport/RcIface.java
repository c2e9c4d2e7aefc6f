package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import java.util.ArrayList;
import java.util.List;

/** {@code uct_rc_verbs_iface_t} of UCX 1.7, when tcp could not yet report a peer's failure. */
@Upstream(file = "src/uct/ib/rc/verbs/rc_verbs_iface.c")
public final class RcIface implements UctIface {
    final Sim sim;
    final int queueLength;
    final Callbacks callbacks;
    final Channel<RcEp> endpoints;

    public RcIface(Sim sim, int queueLength, Callbacks callbacks) {
        this.sim = sim;
        this.queueLength = queueLength;
        this.callbacks = callbacks;
        endpoints = sim.channel();
    }

    @Override
    @Upstream(value = "uct_rc_verbs_ep_t_new", file = "src/uct/ib/rc/verbs/rc_verbs_ep.c")
    public long epCreate(UcpPeer peer, String name) {
        long address = Memtrack.calloc(sim.heap(), RcEp.SIZE, "uct_rc_verbs_ep_t");
        if (address == 0) {
            return UcsStatus.NO_MEMORY.asPointer();
        }
        sim.heap().rename(address, () -> name);
        PeerStream queuePair = new PeerStream(sim, peer, name, false);
        // A queue pair to a dead peer fails only at its first send.
        queuePair.open();
        RcEp ep = new RcEp(this, address, queuePair);
        sim.heap().attach(address, ep);
        endpoints.add(ep);
        return address;
    }

    @Override
    @Upstream("uct_rc_verbs_iface_poll_tx")
    public void progress() {
        List<RcEp> scheduled = new ArrayList<>();
        for (RcEp ep : endpoints.snapshot()) {
            if (ep.pollCompletions()) {
                scheduled.add(ep);
            } else if (ep.hasErrorCompletion()) {
                handleFailure(ep);
            }
        }
        for (RcEp ep : scheduled) {
            ep.processPending();
        }
    }

    @Upstream("uct_rc_verbs_handle_failure")
    private void handleFailure(RcEp ep) {
        sim.note(() -> "a send of " + ep + " completes with an error: retries exceeded");
        if (ep.handleFailure(UcsStatus.ENDPOINT_TIMEOUT) != UcsStatus.OK) {
            throw sim.exit("fatal: send completion with error");
        }
    }

    @Override
    @Upstream(value = "uct_rc_iface_flush", file = "src/uct/ib/rc/base/rc_iface.c")
    public UcsStatus flush() {
        for (RcEp ep : endpoints.snapshot()) {
            if (ep.flush(false, 0) != UcsStatus.OK) {
                return UcsStatus.INPROGRESS;
            }
        }
        return UcsStatus.OK;
    }

    /** Endpoints that are still open stay allocated; upstream only warns of them. */
    @Override
    public void close() {
        endpoints.removeIf(forgotten -> true);
    }
}
