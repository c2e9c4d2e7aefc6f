package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import epsim.models.internal.libfabric.util.UtilMr;

/** The memory regions of an {@link XnetMplexDomain}. Each sub-domain needs their keys, since it checks its peers' accesses. */
@Upstream(file = "prov/tcp/src/xnet_domain.c")
final class MplexRegions {
    /** Upstream has none. In our {@code subdomains-share-keys} it keeps a new sub-domain from seeing half a change. */
    final OfiLock lock;

    private final XnetMplexDomain domain;
    private final TcpVersion version;
    private final FidList subdomains;

    MplexRegions(XnetMplexDomain domain, FidList subdomains) {
        this.domain = domain;
        this.subdomains = subdomains;
        version = domain.tcpVersion;
        lock = version.has(TcpFix.SUBDOMAINS_SHARE_KEYS)
                ? new OfiMutex(domain.sim(), domain.name() + ".regions_lock", domain.address())
                : OfiLock.NONE;
    }

    /** Gives a new sub-domain the keys that there are, and says whether it could. */
    @Upstream(value = "xnet_reg_subdomain_mr", file = "prov/tcp/src/xnet_rdm.c")
    boolean copyTo(XnetDomain subdomain) {
        Heap heap = domain.sim().heap();
        return domain.mrMap().contexts().stream()
                .allMatch(region -> share(UtilMr.keyAt(heap, region), region, subdomain) == 0);
    }

    private static int share(long key, long region, XnetDomain subdomain) {
        int result = subdomain.mrMap().insert(key, region);
        if (result == 0) {
            subdomain.hold();
        }
        return result;
    }

    /** Upstream registers the memory with each sub-domain too, and keeps no pointer to those regions. */
    @Upstream("xnet_mplex_mr_regattr")
    Opened<MemoryRegion> regattr(String name, long key) {
        lock.lock();
        UtilMr region = UtilMr.regattr(domain, name, () -> key);
        Opened<MemoryRegion> opened = Allocation.opened(region);
        if (region != null && (region.key() != UtilMr.NO_KEY || !version.has(TcpFix.SUBDOMAINS_SKIP_KEYLESS_REGIONS))) {
            int result = subdomains.lock().around(() -> registerWithSubdomains(name, region));
            opened = result == 0
                    ? Opened.ok(new XnetMr(region, () -> mplexMrClose(region)))
                    : Opened.failed(Errno.of(result));
        }
        lock.unlock();
        return opened;
    }

    private int registerWithSubdomains(String name, UtilMr region) {
        for (XnetDomain subdomain : subdomains.toList(XnetDomain.class)) {
            int result = registerWith(subdomain, name, region);
            if (result != 0) {
                subdomainsMrClose(region.key());
                region.close();
                return result;
            }
        }
        return 0;
    }

    private int registerWith(XnetDomain subdomain, String name, UtilMr region) {
        long key = region.key();
        if (key != UtilMr.NO_KEY && version.has(TcpFix.SUBDOMAINS_SHARE_KEYS)) {
            return subdomain.progress().lock.around(() -> share(key, region.address(), subdomain));
        }
        return subdomain.register(name + " in " + subdomain.name(), key) instanceof Opened.Failed<MemoryRegion> failed
                ? failed.error().result()
                : 0;
    }

    @Upstream("xnet_mplex_mr_close")
    private int mplexMrClose(UtilMr region) {
        return lock.around(() -> {
            subdomains.lock().lock();
            subdomainsMrClose(region.key());
            subdomains.lock().unlock();
            return region.close();
        });
    }

    /**
     * Upstream takes each sub-domain's util lock, which does nothing. Without a key it cannot tell which sub-domains the region
     * holds, so it releases none, or all.
     */
    @Upstream("xnet_subdomains_mr_close")
    private void subdomainsMrClose(long key) {
        subdomains.forEach(XnetDomain.class, subdomain -> {
            OfiLock mapLock = version.has(TcpFix.SUBDOMAINS_SHARE_KEYS) ? subdomain.progress().lock : subdomain.lock();
            mapLock.lock();
            boolean removed = key != UtilMr.NO_KEY && subdomain.mrMap().remove(key);
            mapLock.unlock();
            if (removed || (key == UtilMr.NO_KEY && version.has(TcpFix.TCP_SUBDOMAIN_KEYLESS_REGIONS))) {
                subdomain.release();
            }
        });
    }
}
