package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.Efa;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.OfiLock;

/** {@code efa_direct_ope}: the record that stands between a request and its context under {@code FI_EFA_TRACK_MR}. */
@Upstream(file = "prov/efa/src/efa_direct_ope.c")
final class DirectOpe {
    private static final int ALIGNMENT = 64;
    private static final Struct OPE = Struct.named("efa_direct_ope");
    private static final Field CONTEXT = OPE.field("context");
    private static final Field ENTRY = OPE.listNode("entry");

    private DirectOpe() {}

    /** Returns false if memory is short. */
    @Upstream("efa_direct_ope_pool_create")
    static boolean createPool(DirectEp ep) {
        Efa efa = ep.efa;
        int count = efa.settings.transmitQueue() + efa.settings.receiveQueue();
        efa.dlist.initHead(ep.address(), DirectEp.OPE_LIST);
        BufPool pool = BufPool.create(
                efa.sim,
                ep.name() + ".efa_direct_ope_pool",
                new BufPool.Attributes(OPE.size(), ALIGNMENT, count, count));
        if (pool == null) {
            return false;
        }
        if (!pool.grow()) {
            pool.destroy();
            return false;
        }
        efa.heap.attach(pool.address(), pool);
        ep.set(DirectEp.OPE_POOL, pool.address());
        return true;
    }

    @Upstream("efa_direct_ope_pool_destroy")
    static void destroyPool(DirectEp ep) {
        if (!ep.fabric.tracksOpes() || ep.get(DirectEp.OPE_POOL) == 0) {
            return;
        }
        ep.domain().lock().lock();
        ep.efa.dlist.forEachSafe(ep.at(DirectEp.OPE_LIST), ENTRY, ope -> {
            ep.efa.dlist.remove(ope, ENTRY);
            pool(ep).free(ope);
            return true;
        });
        ep.domain().lock().unlock();
        pool(ep).destroy();
        ep.set(DirectEp.OPE_POOL, 0);
    }

    /** Returns NULL if the pool is used up. */
    @Upstream("efa_direct_ope_alloc")
    static long alloc(DirectEp ep, long context) {
        OfiLock lock = poolLock(ep);
        lock.lock();
        long ope = ep.get(DirectEp.OPE_POOL) == 0 ? 0 : pool(ep).alloc();
        lock.unlock();
        if (ope != 0) {
            ep.efa.heap.write(ope, CONTEXT, context);
            ep.domain().lock().lock();
            ep.efa.dlist.insertTail(ope, ENTRY, ep.at(DirectEp.OPE_LIST));
            ep.domain().lock().unlock();
        }
        return ope;
    }

    /** Does nothing for a {@code wr_id} that is NULL, or that is the context itself. */
    @Upstream("efa_direct_ope_release")
    static void release(DirectEp ep, long wrId) {
        if (ep.fabric.tracksOpes() && wrId != 0 && ep.get(DirectEp.OPE_POOL) != 0) {
            ep.domain().lock().lock();
            ep.efa.dlist.remove(wrId, ENTRY);
            ep.domain().lock().unlock();
            OfiLock lock = poolLock(ep);
            lock.lock();
            pool(ep).free(wrId);
            lock.unlock();
        }
    }

    /** The application's context for a {@code wr_id}, or NULL. */
    static long contextOf(DirectFabric fabric, long wrId) {
        return fabric.tracksOpes() && wrId != 0 ? fabric.efa.heap.read(wrId, CONTEXT) : wrId;
    }

    /** Upstream locks the list of records, and not their pool, which posts and polls share. */
    private static OfiLock poolLock(DirectEp ep) {
        return ep.fabric.has(EfaDirectFix.DIRECT_POSTS_LOCKED) ? ep.domain().lock() : OfiLock.NONE;
    }

    private static BufPool pool(DirectEp ep) {
        return ep.efa.heap.attached(ep.get(DirectEp.OPE_POOL), BufPool.class);
    }
}
