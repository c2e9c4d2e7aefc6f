package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Cell;

/** An endpoint's work queues as rdma-core keeps them, under locks of its own. */
final class VerbsQueues implements DataPath {
    private final DirectEp ep;
    private final Cell sends;
    private final Cell receives;

    VerbsQueues(DirectEp ep) {
        this.ep = ep;
        sends = ep.efa.sim.cell(0);
        receives = ep.efa.sim.cell(0);
    }

    @Override
    public long take(Side side, long wrId) {
        Cell outstanding = outstanding(side);
        if (outstanding.get() == side.length(ep.efa.settings)) {
            return FULL;
        }
        outstanding.add(1);
        return wrId;
    }

    /** A poll has moved on from a completion of this queue. */
    void giveBack(Side side) {
        outstanding(side).add(-1);
    }

    private Cell outstanding(Side side) {
        return side == Side.SEND ? sends : receives;
    }

    /** {@code ibv_destroy_qp} takes the QP out of rdma-core's table, under the locks of its CQs. */
    @Override
    public void finish(long qp) {
        ep.distinctCqs(DirectCq.class).reverse().forEach(cq -> ((VerbsPoll) cq.poll).awaitEndOfPoll());
    }
}
