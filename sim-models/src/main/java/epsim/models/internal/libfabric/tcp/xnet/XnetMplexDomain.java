package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A domain of RDM endpoints under {@code FI_THREAD_COMPLETION}. It has no {@code xnet_progress} of its own: {@code fi_enable} moves an
 * endpoint, its CQs and its counters to a sub-domain, so that threads with different CQs share no lock.
 */
@Upstream(file = "prov/tcp/src/xnet_domain.c")
final class XnetMplexDomain extends XnetDomain {
    private static final Struct DOMAIN = layout("xnet_domain");
    private static final Field RDM_LOCK = DOMAIN.field("progress.rdm_lock");
    private static final Field LIST_LOCK = DOMAIN.field("subdomain_list_lock");
    private static final Field SUBDOMAIN_LIST = DOMAIN.listNode("subdomain_list");

    private final FidList subdomains;
    private final MplexRegions regions;
    /** Nothing sets it up, but zeroed memory is an unlocked mutex. */
    private final OfiLock rdmLock;

    private XnetMplexDomain(XnetFabric fabric, long address, String name, Attributes attributes) {
        super(fabric, address, name, attributes, Endpoint.Type.RDM, null);
        rdmLock = new OfiMutex(sim, name + ".progress.lock", at(RDM_LOCK));
        subdomains = new FidList(
                heap, address, SUBDOMAIN_LIST, new OfiMutex(sim, name + ".subdomain_list_lock", at(LIST_LOCK)));
        regions = new MplexRegions(this, subdomains);
    }

    @Upstream("xnet_domain_mplex_open")
    static @Nullable XnetMplexDomain open(XnetFabric fabric, String name, Attributes attributes) {
        return Allocation.create(
                fabric.sim.heap(),
                DOMAIN,
                name,
                "xnet_domain_mplex_open",
                at -> new XnetMplexDomain(fabric, at, name, attributes));
    }

    @Override
    OfiLock rdmLock() {
        return rdmLock;
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return Allocation.opened(XnetMplexAv.open(this, name));
    }

    /** Moves an endpoint to the sub-domain of one of its CQs or counters, or to a new one. Returns 0 or a negative error. */
    @Upstream(value = "xnet_rdm_resolve_domains", file = "prov/tcp/src/xnet_rdm.c")
    int resolveDomains(XnetRdm rdm) {
        regions.lock.lock();
        lock().lock();
        List<DomainPointer> queues = Stream.concat(
                        Stream.of(rdm.boundCq(false, XnetCq.class), rdm.boundCq(true, XnetCq.class))
                                .map(cq -> cq.domainPointer),
                        rdm.counters(XnetCntr.class).stream().map(cntr -> cntr.domainPointer))
                .toList();
        XnetDomain subdomain = queues.stream()
                .map(DomainPointer::get)
                .filter(domain -> !(domain instanceof XnetMplexDomain))
                .findFirst()
                .orElseGet(() -> addSubdomain(rdm.name() + ".subdomain"));
        int result = subdomain == null ? Errno.ENOMEM.result() : move(rdm, queues, subdomain);
        lock().unlock();
        regions.lock.unlock();
        return result;
    }

    /** Null if memory is short. */
    private @Nullable XnetDomain addSubdomain(String name) {
        Attributes own = attributes();
        Attributes serialized =
                new Attributes(Threading.DOMAIN, own.progress(), own.resourceManagement(), own.sourceAddresses());
        XnetDomain subdomain = XnetDomain.open(fabric, name, serialized, Endpoint.Type.RDM);
        if (subdomain == null) {
            return null;
        }
        if (subdomains.insert(subdomain.address()) == 0) {
            return regions.copyTo(subdomain) ? subdomain : null;
        }
        subdomain.close();
        return null;
    }

    /** A CQ or counter that is in another sub-domain already stays there; only a debug build objects. */
    private int move(XnetRdm rdm, List<DomainPointer> queues, XnetDomain subdomain) {
        sim.note(() -> rdm.name() + " moves to " + subdomain.name());
        for (DomainPointer queue : queues) {
            if (queue.get().equals(this)) {
                queue.moveTo(subdomain);
            }
        }
        int result = rdm.boundAv(XnetMplexAv.class).setSubav(rdm, subdomain);
        if (result == 0) {
            rdm.domainPointer.moveTo(subdomain);
            rdm.srx().domainPointer.moveTo(subdomain);
        }
        return result;
    }

    @Override
    Opened<MemoryRegion> register(String name, long key) {
        return regions.regattr(name, key);
    }

    @Override
    @Upstream("xnet_mplex_domain_close")
    public int close() {
        if (tcpVersion.has(TcpFix.SUBDOMAINS_REFUSE_BUSY_CLOSE) && (isHeld() || subdomains.isAnyHeld())) {
            return Errno.EBUSY.result();
        }
        subdomains.lock().lock();
        subdomains.closeAll();
        subdomains.lock().unlock();
        subdomains.lock().destroy();
        ofiDomainClose();
        heap.free(address());
        return 0;
    }
}
