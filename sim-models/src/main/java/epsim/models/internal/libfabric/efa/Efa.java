package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Adapter;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.Set;

/** What the provider's objects share in one run, on the RDM path and the direct one alike. */
public final class Efa {
    private static final Field DOMAIN_LIST = Struct.named("efa_prov").listNode("g_efa_domain_list");

    public final Sim sim;
    public final Heap heap;
    public final Dlist dlist;
    public final UtilVersion util;
    public final EfaSettings settings;
    public final Adapter adapter;
    /** The device's {@code qp_table}, or NULL in builds where each domain has its own. */
    public final long qpTable;

    public final Mutex qpTableLock;

    /** Stands for the {@code ibv_pd} of every domain. */
    public final long protectionDomain;

    /** {@code g_efa_domain_list}. */
    final long domainList;

    final Mutex domainListLock;

    private final Set<EfaFix> fixes;

    public Efa(Sim sim, Set<EfaFix> fixes, UtilVersion util, EfaSettings settings) {
        this.util = util;
        this.sim = sim;
        this.fixes = fixes;
        this.settings = settings;
        heap = sim.heap();
        dlist = new Dlist(heap);
        adapter = new Adapter(sim, settings.network(), settings.reusesQpNumbers());
        qpTable = has(EfaFix.DEVICE_QP_TABLE) ? heap.global(BaseEp.QP_TABLE_SIZE, "qp_table") : 0;
        qpTableLock = sim.mutex("qp_table_lock");
        domainList = heap.global(DOMAIN_LIST.size(), "g_efa_domain_list");
        dlist.initHead(domainList, DOMAIN_LIST);
        domainListLock = sim.mutex("g_efa_domain_list_lock");
        protectionDomain = heap.global(EfaDomain.PD.size(), "ibv_pd");
    }

    public boolean has(EfaFix fix) {
        return fixes.contains(fix);
    }

    /** The provider's last resort. With no EQ bound to the endpoint, it prints the error and aborts. */
    @Upstream(value = "efa_base_ep_write_eq_error", file = "prov/efa/src/efa_base_ep.c")
    public RuntimeException abort(String error) {
        throw sim.exit("the provider aborts: " + error);
    }
}
