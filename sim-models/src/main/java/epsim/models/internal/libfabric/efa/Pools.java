package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.BufPool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint's pools. They go when it closes, whatever still points into them. */
record Pools(BufPool ops, BufPool outOfOrder, BufPool unexpected, BufPool receive, BufPool transmit, BufPool peers) {
    private static final int ALIGNMENT = 64;

    /** Returns null if memory is short. */
    @Upstream(value = "efa_rdm_ep_create_buffer_pools", file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
    static @Nullable Pools create(Efa efa, String endpoint) {
        int receives = efa.settings.receiveQueue();
        int sends = efa.settings.transmitQueue();
        List<BufPool> made = new ArrayList<>(6);
        if (add(made, efa, endpoint + ".ope_pool", Op.SIZE, 0, Settings.TX_SIZE + Settings.RX_SIZE)
                && add(made, efa, endpoint + ".ooo_pkt", Packet.SIZE, 0, 64)
                && add(made, efa, endpoint + ".unexp_pkt", Packet.SIZE, 0, 1024)
                && add(made, efa, endpoint + ".rx_pkt", Packet.SIZE, receives, receives)
                && add(made, efa, endpoint + ".tx_pkt", Packet.SIZE, sends, sends)
                && add(made, efa, endpoint + ".peer_pool", EfaPeer.SIZE, 0, 1024)) {
            Pools pools = new Pools(made.get(0), made.get(1), made.get(2), made.get(3), made.get(4), made.get(5));
            if (pools.growEarly(efa)) {
                return pools;
            }
        }
        made.forEach(BufPool::destroy);
        return null;
    }

    private static boolean add(List<BufPool> made, Efa efa, String name, long size, int limit, int perRegion) {
        BufPool pool = BufPool.create(efa.sim, name, new BufPool.Attributes(size, ALIGNMENT, limit, perRegion));
        return pool != null && made.add(pool);
    }

    private boolean growEarly(Efa efa) {
        return (!efa.has(EfaFix.SEND_POOLS_AT_OPEN) || (transmit.grow() && ops.grow()))
                && (!efa.has(EfaFix.PEER_POOL_AT_OPEN) || peers.grow());
    }

    BufPool packets(Packet.Source source) {
        return switch (source) {
            case TRANSMIT -> transmit;
            case RECEIVE -> receive;
            case UNEXPECTED -> unexpected;
            case OUT_OF_ORDER -> outOfOrder;
        };
    }

    void destroy() {
        ops.destroy();
        outOfOrder.destroy();
        unexpected.destroy();
        receive.destroy();
        transmit.destroy();
        peers.destroy();
    }
}
