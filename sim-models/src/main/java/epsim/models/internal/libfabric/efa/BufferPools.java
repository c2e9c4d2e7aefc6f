package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.BufPool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint's pools. They go when it closes, whatever still points into them. */
record BufferPools(
        BufPool opePool,
        BufPool outOfOrder,
        BufPool unexpected,
        BufPool receive,
        BufPool transmit,
        BufPool peers,
        @Nullable BufPool reorderBuffers) {
    private static final int ALIGNMENT = 64;

    /** Returns null if memory is short. */
    @Upstream(value = "efa_rdm_ep_create_buffer_pools", file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
    static @Nullable BufferPools create(EfaDomain domain, String endpoint) {
        Efa efa = domain.efa;
        int receives = efa.settings.receiveQueue();
        int sends = efa.settings.transmitQueue();
        boolean pooled = efa.has(EfaFix.REORDER_BUFFERS_AT_OPEN);
        int reorderBuffers =
                efa.has(EfaFix.FEW_REORDER_BUFFERS) && !efa.has(EfaFix.REORDER_BUFFER_PER_PEER) ? 16 : 1024;
        List<BufPool> made = new ArrayList<>(7);
        BufPool.Attributes ops =
                new BufPool.Attributes(Ope.SIZE, ALIGNMENT, 0, EfaSettings.TX_SIZE + EfaSettings.RX_SIZE);
        if (add(made, efa, endpoint + ".ope_pool", ops.track())
                && add(made, efa, endpoint + ".ooo_pkt", Pke.SIZE, 0, 64)
                && add(made, efa, endpoint + ".unexp_pkt", Pke.SIZE, 0, 1024)
                && add(made, efa, endpoint + ".rx_pkt", Pke.SIZE, receives, receives)
                && add(made, efa, endpoint + ".tx_pkt", Pke.SIZE, sends, sends)
                && add(made, efa, endpoint + ".peer_pool", EfaRdmPeer.SIZE, 0, 1024)
                && (!pooled || add(made, efa, endpoint + ".peer_robuf_pool", Long.BYTES, 0, reorderBuffers))) {
            BufferPools pools = new BufferPools(
                    made.get(0),
                    made.get(1),
                    made.get(2),
                    made.get(3),
                    made.get(4),
                    made.get(5),
                    pooled ? made.get(6) : null);
            pools.receive.onEachRegion(domain::mrRegImpl);
            pools.transmit.onEachRegion(domain::mrRegImpl);
            if (pools.growEarly(efa)) {
                return pools;
            }
        }
        made.forEach(BufPool::destroy);
        return null;
    }

    private static boolean add(List<BufPool> made, Efa efa, String name, long size, int limit, int perRegion) {
        return add(made, efa, name, new BufPool.Attributes(size, ALIGNMENT, limit, perRegion));
    }

    private static boolean add(List<BufPool> made, Efa efa, String name, BufPool.Attributes attributes) {
        BufPool pool = BufPool.create(efa.sim, name, attributes);
        return pool != null && made.add(pool);
    }

    private boolean growEarly(Efa efa) {
        // 2.1.0 has made a peer by the time that an address is inserted, so no send can lack memory for it.
        boolean peersAreReady = efa.has(EfaFix.PEER_POOL_AT_OPEN) || !efa.has(EfaFix.PEERS_PER_ENDPOINT);
        return (!efa.has(EfaFix.SEND_POOLS_AT_OPEN) || (transmit.grow() && opePool.grow()))
                && (!peersAreReady || peers.grow())
                && (reorderBuffers == null || reorderBuffers.grow());
    }

    BufPool packets(Pke.AllocType source) {
        return switch (source) {
            case EFA_TX_POOL -> transmit;
            case EFA_RX_POOL -> receive;
            case UNEXP_POOL -> unexpected;
            case OOO_POOL -> outOfOrder;
        };
    }

    void destroy() {
        opePool.destroy();
        outOfOrder.destroy();
        unexpected.destroy();
        receive.destroy();
        transmit.destroy();
        peers.destroy();
        if (reorderBuffers != null) {
            reorderBuffers.destroy();
        }
    }
}
