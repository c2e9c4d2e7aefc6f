package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.tcp.common.TcpFabric;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** tcp from 1.18: MSG and RDM endpoints, with one {@code xnet_progress} for each domain. */
@Upstream(file = "prov/tcp/src/xnet_eq.c")
public final class XnetFabric extends TcpFabric {
    private static final Set<Feature> FEATURES =
            offer(Feature.RDM_ENDPOINTS, Feature.TAGGED, Feature.MULTI_RECEIVE, Feature.COUNTERS, Feature.PEEK);

    private static final Struct FABRIC = Struct.named("xnet_fabric");
    private static final Field LOCK = FABRIC.field("lock");
    private static final Field EQ_LIST = FABRIC.listNode("eq_list");

    final XnetStatics statics;
    private final Dlist dlist;
    private final OfiLock lock;
    private final long eqList;

    public XnetFabric(SocketSettings settings, TcpVersion version) {
        super(settings, version);
        long address = sim.heap().global(FABRIC.size(), "fabric");
        statics = new XnetStatics(sim, version);
        dlist = new Dlist(sim.heap());
        lock = new OfiMutex(sim, "fabric.lock", LOCK.in(address));
        eqList = EQ_LIST.in(address);
        dlist.initHead(address, EQ_LIST);
    }

    @Override
    public Set<Feature> features() {
        return FEATURES;
    }

    @Override
    @Upstream(value = "xnet_passive_ep", file = "prov/tcp/src/xnet_pep.c")
    public Opened<PassiveEndpoint> openPassiveEndpoint(String name) {
        return new XnetPep(this, name).open(name);
    }

    @Override
    public @Nullable MsgDomain createDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return XnetDomain.open(this, name, attributes, type);
    }

    @Override
    public @Nullable MsgEq createEq(String name) {
        return XnetEq.create(this, name);
    }

    void add(XnetEq eq) {
        lock.lock();
        dlist.insertTail(eq.address(), XnetEq.FABRIC_ENTRY, eqList);
        lock.unlock();
    }

    void remove(XnetEq eq) {
        lock.lock();
        dlist.remove(eq.address(), XnetEq.FABRIC_ENTRY);
        lock.unlock();
    }

    /** No EQ drives this domain any more. */
    @Upstream("xnet_del_domain_progress")
    void delDomainProgress(XnetDomain domain) {
        lock.lock();
        dlist.forEach(eqList, XnetEq.FABRIC_ENTRY, eq -> {
            sim.heap().attached(eq, XnetEq.class).delDomain(domain);
            return true;
        });
        lock.unlock();
    }
}
