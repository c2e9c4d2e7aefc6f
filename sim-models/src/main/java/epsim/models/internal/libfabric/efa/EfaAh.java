package epsim.models.internal.libfabric.efa;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.Optional;

/**
 * A domain's address handles. Upstream shares one among all addresses of a host, under the domain's lock. Here each
 * address and each endpoint has its own, so the count is left out, and the lock is taken only where a handle can fail.
 */
@Upstream(file = "prov/efa/src/efa_ah.c")
public final class EfaAh {
    private static final Struct AH = Struct.named("efa_ah");
    public static final Field IBV_AH = AH.field("ibv_ah");
    public static final Field AHN = AH.field("ahn", 4);
    private static final Field REFCNT = AH.field("refcnt", 4);

    private static final Field CONTEXT = Struct.named("ibv_ah").field("context");

    private final EfaDomain domain;
    private final Efa efa;
    private final Channel<Long> ahMap;

    EfaAh(EfaDomain domain) {
        this.domain = domain;
        efa = domain.efa;
        ahMap = efa.sim.channel();
    }

    @Upstream("efa_ah_alloc")
    public long alloc() {
        domain.useProtectionDomain();
        long ah = efa.heap.malloc(AH.size(), "efa_ah");
        efa.heap.attach(ah, domain);
        ahMap.add(ah);
        return ah;
    }

    /** The handle of an address, or NULL. Only a host that has none yet can fail. */
    @Upstream("efa_ah_alloc")
    long tryAlloc(RemoteAddress remote) {
        boolean locks = efa.has(EfaFix.AH_PER_DOMAIN) && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK);
        OfiLock lock = locks ? domain.lock() : OfiLock.NONE;
        lock.lock();
        domain.useProtectionDomain();
        boolean isNew = ahMap.snapshot().stream()
                .noneMatch(
                        ah -> efa.heap.findAttached(ah, RemoteEfaProcess.class).equals(Optional.of(remote.process())));
        long ah =
                isNew ? efa.heap.tryMalloc(AH.size(), "efa_ah", "efa_ah_alloc") : efa.heap.malloc(AH.size(), "efa_ah");
        if (ah == 0 && !efa.has(EfaFix.FAILED_HANDLE_UNLOCKS)) {
            return 0;
        }
        if (ah != 0 && isNew && !createAh()) {
            efa.heap.free(ah);
            ah = 0;
        }
        if (ah != 0) {
            efa.heap.attach(ah, remote.process());
            ahMap.add(ah);
        }
        lock.unlock();
        return ah;
    }

    /** {@code ibv_create_ah}, and {@code efadv_query_ah} on its result. 2.4.0 gives up only if the device has no room. */
    private boolean createAh() {
        long handle = efa.sim.faultPoint(EfaProvider.ADDRESS_HANDLE_FAILS, "ibv_create_ah") ? 0 : efa.protectionDomain;
        if (handle == 0 && (!efa.has(EfaFix.HANDLES_ARE_EVICTED) || efa.has(EfaFix.REFUSED_HANDLE_FAILS_INSERT))) {
            return false;
        }
        efa.heap.read(handle, CONTEXT);
        return true;
    }

    @Upstream("efa_ah_release")
    public void release(long ah) {
        efa.heap.read(ah, REFCNT);
        ahMap.removeIf(each -> each == ah);
        efa.heap.free(ah);
    }

    /** What the domain's close does with the handles that are left, whoever still points to them. */
    void destroyAll() {
        for (Long ah = ahMap.poll(); ah != null; ah = ahMap.poll()) {
            efa.heap.free(ah);
        }
    }
}
