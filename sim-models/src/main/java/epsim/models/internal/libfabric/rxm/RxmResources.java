package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;

/** What {@code fi_enable} gives an endpoint, and its close takes away: the pools and the matching of receives. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmResources extends Pointer {
    private static final Struct RESOURCES = Struct.named("rxm_ep");
    private static final Field POOLS = RESOURCES.field("pools", RxmPools.SIZE);
    private static final Field SRX = RESOURCES.field("srx");
    static final int SIZE = (int) RESOURCES.size();

    final RxmPools pools;
    private final RxmEp ep;

    RxmResources(Sim sim, long address, RxmEp ep) {
        super(sim.heap(), address);
        this.ep = ep;
        pools = new RxmPools(sim, at(POOLS), ep);
    }

    /** Follows the pointer unchecked. */
    RxmReceives receives() {
        return heap.attached(get(SRX), RxmReceives.class);
    }

    /** Says whether there was memory for all. */
    @Upstream("rxm_ep_txrx_res_open")
    boolean open() {
        if (!pools.createPools()) {
            return false;
        }
        RxmReceives receives = RxmReceives.open(ep);
        long srx = receives == null ? 0 : receives.address();
        if (ep.version.has(RxmFix.INSERT_LOCKS_ENDPOINTS)) {
            setSrxLocked(srx);
        } else {
            set(SRX, srx);
        }
        return receives != null;
    }

    @Upstream("rxm_ep_txrx_res_close")
    void close() {
        if (get(SRX) != 0) {
            RxmReceives receives = receives();
            if (ep.version.has(RxmFix.SRX_CLOSED_ONCE)) {
                setSrxLocked(0);
            }
            receives.close();
            if (!ep.version.has(RxmFix.RXM_UTIL_SRX)) {
                set(SRX, 0);
            }
        }
        pools.destroy();
    }

    private void setSrxLocked(long srx) {
        ep.lock().lock();
        set(SRX, srx);
        ep.lock().unlock();
    }

    /** A new address may be the source of a message that is waiting. */
    @Upstream(value = "rxm_foreach_ep", file = "prov/rxm/src/rxm_domain.c")
    void foreachEp() {
        if (ep.version.has(RxmFix.INSERT_LOCKS_ENDPOINTS)) {
            ep.lock().lock();
            if (get(SRX) != 0) {
                heap.attached(get(SRX), RxmSrx.class).foreachUnspec();
            }
            ep.lock().unlock();
            return;
        }
        long srx = get(SRX);
        if (srx != 0) {
            ep.lock().lock();
            heap.attached(srx, RxmSrx.class).foreachUnspec();
            ep.lock().unlock();
        }
    }

    /** For {@code FI_OPT_MIN_MULTI_RECV}, whose value the model takes from each multi-receive instead. */
    @Upstream("rxm_ep_getopt")
    int getopt() {
        if (ep.version.has(RxmFix.RXM_UTIL_SRX)
                && (!ep.version.has(RxmFix.RXM_GETOPT_BEFORE_ENABLE) || get(SRX) != 0)) {
            receives().touch();
        }
        return 0;
    }

    @Upstream("rxm_ep_setopt")
    int setopt() {
        if (ep.version.has(RxmFix.RXM_UTIL_SRX) && !ep.version.has(RxmFix.RXM_SETOPT_BEFORE_ENABLE)) {
            receives().touch();
        }
        return 0;
    }
}
