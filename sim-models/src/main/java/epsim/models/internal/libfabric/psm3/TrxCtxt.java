package epsim.models.internal.libfabric.psm3;

import epsim.core.Atomic;
import epsim.core.Field;
import epsim.core.Mutex;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;

/** {@code psmx3_trx_ctxt}: a PSM endpoint. The CQs that poll it keep the struct alive after its endpoint has closed. */
@Upstream(file = "prov/psm3/src/psmx3_trx_ctxt.c")
final class TrxCtxt extends Pointer {
    private static final long PEER_RECORD_SIZE = 64;

    private static final Struct STRUCT = Struct.named("psmx3_trx_ctxt");
    private static final Field PEER_LIST = STRUCT.field("peer_list");
    private static final Field POLL_ACTIVE = STRUCT.field("poll_active");

    private final Psm psm;
    private final Psm.Port port;
    private final Mutex avLock;
    private final Atomic pollRefcnt;

    TrxCtxt(Sim sim, Psm psm, String name) {
        super(sim.heap(), sim.heap().calloc(STRUCT.size() + 256, name + ".trx_ctxt"));
        this.psm = psm;
        port = psm.epOpen(name);
        avLock = sim.spinlock(name + ".av.lock");
        pollRefcnt = sim.atomic(name + ".poll_refcnt", 1);
        set(POLL_ACTIVE, 1);
    }

    MatchedQueue queue() {
        return port.queue();
    }

    boolean isActive() {
        return get(POLL_ACTIVE) != 0;
    }

    /** Connects on first use. */
    @Upstream(value = "psmx3_av_translate_addr", file = "prov/psm3/src/psmx3.h")
    void avTranslateAddr() {
        avLock.lock();
        if (get(PEER_LIST) == 0) {
            psm.epConnect(port);
            set(PEER_LIST, heap.malloc(PEER_RECORD_SIZE, "psmx3_epaddr_context"));
        }
        avLock.unlock();
    }

    @Upstream("psmx3_trx_ctxt_free")
    void free() {
        set(POLL_ACTIVE, 0);
        disconnectPeers();
        psm.epClose(port);
        release();
    }

    void retain() {
        pollRefcnt.addAndGet(1);
    }

    void release() {
        if (pollRefcnt.addAndGet(-1) == 0) {
            heap.free(address());
        }
    }

    @Upstream("psmx3_trx_ctxt_disconnect_peers")
    private void disconnectPeers() {
        heap.free(get(PEER_LIST));
        set(PEER_LIST, 0);
    }
}
