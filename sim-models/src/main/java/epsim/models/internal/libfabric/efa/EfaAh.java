package epsim.models.internal.libfabric.efa;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;

/**
 * A domain's address handles. Upstream shares one among all addresses of a host, under the domain's lock. Here each
 * address and each endpoint has its own, so the count and the lock are left out.
 */
@Upstream(file = "prov/efa/src/efa_ah.c")
public final class EfaAh {
    private static final Struct AH = Struct.named("efa_ah");
    public static final Field IBV_AH = AH.field("ibv_ah");
    public static final Field AHN = AH.field("ahn", 4);
    private static final Field REFCNT = AH.field("refcnt", 4);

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
        ahMap.add(ah);
        return ah;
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
