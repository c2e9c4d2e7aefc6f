package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.FabricPeer;
import epsim.models.internal.libfabric.api.RemotePeer;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilAv;
import org.jspecify.annotations.Nullable;

/**
 * {@code xnet_mplex_av}: the AV of an {@link XnetMplexDomain}, which keeps a copy of itself in each sub-domain that
 * uses it.
 */
@Upstream(file = "prov/tcp/src/xnet_av.c")
final class XnetMplexAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("xnet_mplex_av");
    private static final Field SUBAV_LIST = AV.listNode("subav_list");
    private static final Field LOCK = AV.field("lock");

    private final TcpVersion version;
    private final FidList copies;

    private XnetMplexAv(XnetMplexDomain domain, long address, String name) {
        super(domain, address, name);
        version = domain.tcpVersion;
        copies = new FidList(heap, address, SUBAV_LIST, new OfiMutex(sim, name + ".mplex_lock", at(LOCK)));
    }

    @Upstream("xnet_mplex_av_open")
    static @Nullable XnetMplexAv open(XnetMplexDomain domain, String name) {
        return Allocation.create(domain.sim().heap(), AV, name, "xnet_mplex_av_open", address -> {
            XnetMplexAv av = new XnetMplexAv(domain, address, name);
            return av.init() == 0 ? av : null;
        });
    }

    /** Binds the endpoint to this AV's copy in the sub-domain instead. Returns 0 or a negative error. */
    @Upstream(value = "xnet_set_subav", file = "prov/tcp/src/xnet_rdm.c")
    int setSubav(XnetRdm rdm, XnetDomain subdomain) {
        copies.lock().lock();
        RxmAv copy = copies.toList(RxmAv.class).stream()
                .filter(each -> each.domain().equals(subdomain))
                .findFirst()
                .orElseGet(() -> mplexAvDup(subdomain));
        int result = copy == null ? Errno.ENOMEM.result() : rdm.rebind(copy);
        copies.lock().unlock();
        return result;
    }

    /** Upstream ignores a failure to put the copy on the list, and does not close a copy that it could not fill. */
    @Upstream(value = "xnet_mplex_av_dup", file = "prov/tcp/src/xnet_rdm.c")
    private @Nullable RxmAv mplexAvDup(XnetDomain subdomain) {
        RxmAv copy = RxmAv.open(subdomain, name() + " in " + subdomain.name(), null);
        if (copy == null) {
            return null;
        }
        boolean filled = rawAddresses().stream().allMatch(rawAddress -> copyEntry(rawAddress, copy) >= 0);
        boolean listed = filled && copies.insertLocked(copy.address()) == 0;
        if (!listed && version.has(TcpFix.SUBDOMAINS_CLOSE_FAILED_COPY)) {
            copy.close();
            return null;
        }
        return filled ? copy : null;
    }

    /** Upstream copies the entry alone, without the peer that {@link RxmAv#insert} would give it. */
    private long copyEntry(long rawAddress, RxmAv copy) {
        if (version.has(TcpFix.SUBDOMAINS_COPY_PEERS)) {
            return copy.insertAt(heap.attached(rawAddress, RemotePeer.class), fiAddress(rawAddress));
        }
        copy.lock().lock();
        long result = copy.insertAddrAt(rawAddress, fiAddress(rawAddress));
        copy.lock().unlock();
        return result;
    }

    @Override
    @Upstream("xnet_mplex_av_insert")
    public long insert(FabricPeer peer) {
        RemotePeer remote = (RemotePeer) peer;
        copies.lock().lock();
        lock().lock();
        long result = insertAddr(remote.address());
        lock().unlock();
        for (RxmAv copy : copies.toList(RxmAv.class)) {
            if (result >= 0) {
                result = copy.insertAt(remote, result);
            }
        }
        copies.lock().unlock();
        return result;
    }

    @Override
    @Upstream("xnet_mplex_av_remove")
    public int remove(long fiAddress) {
        copies.lock().lock();
        int result = 0;
        for (RxmAv copy : copies.toList(RxmAv.class)) {
            if (result == 0) {
                result = copy.remove(fiAddress);
            }
        }
        if (result == 0) {
            lock().lock();
            result = removeAddr(fiAddress);
            lock().unlock();
        }
        copies.lock().unlock();
        return result;
    }

    @Override
    @Upstream("xnet_mplex_av_close")
    public int close() {
        if (version.has(TcpFix.SUBDOMAINS_REFUSE_BUSY_CLOSE) && (isHeld() || copies.isAnyHeld())) {
            return Errno.EBUSY.result();
        }
        copies.closeAll();
        int result = ofiAvClose();
        copies.lock().destroy();
        heap.free(address());
        return result;
    }
}
