package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.CoreProvider.HeapFid;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEq;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.tcp.common.PassiveEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import epsim.models.internal.libfabric.util.UtilEq;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code xnet_eq}. Reading it drives the domains of its endpoints, and its passive endpoints. */
@Upstream(file = "prov/tcp/src/xnet_eq.c")
final class XnetEq extends UtilEq implements MsgEq {
    private static final Struct EQ = UtilEq.extend("xnet_eq");
    private static final Field PROGRESS = EQ.field("progress", XnetProgress.SIZE);
    private static final Field DOMAIN_LOCK = EQ.field("domain_lock");
    private static final Field DOMAIN_LIST = EQ.listNode("domain_list");
    static final Field FABRIC_ENTRY = EQ.listNode("fabric_entry");

    private final XnetFabric fabric;
    final XnetProgress progress;
    private final FidList domains;
    /** The domains' epoll descriptors in the wait object. */
    private final Channel<PollSet> watched;

    private XnetEq(XnetFabric fabric, long address, String name, XnetProgress progress) {
        super(fabric.sim, address, name, fabric.version.util());
        this.fabric = fabric;
        this.progress = progress;
        domains = new FidList(heap, address, DOMAIN_LIST, new OfiMutex(sim, name + ".domain_lock", at(DOMAIN_LOCK)));
        watched = sim.channel();
        watched.add(progress.sockets);
    }

    @Upstream("xnet_eq_create")
    static @Nullable XnetEq create(XnetFabric fabric, String name) {
        return Allocation.create(fabric.sim.heap(), EQ, name, "xnet_eq_create", address -> {
            XnetProgress progress = XnetProgress.initProgress(fabric, PROGRESS.in(address), name);
            if (progress == null) {
                return null;
            }
            XnetEq eq = new XnetEq(fabric, address, name, progress);
            fabric.add(eq);
            return eq;
        });
    }

    @Upstream("xnet_add_domain_progress")
    int addDomainProgress(XnetDomain domain) {
        int result = domains.insert(domain.address());
        if (result == 0 && !watched.snapshot().contains(domain.progress().sockets)) {
            watched.add(domain.progress().sockets);
        }
        return result;
    }

    @Upstream("xnet_eq_del_domain")
    void delDomain(XnetDomain domain) {
        domains.remove(domain.address());
        watched.removeIf(domain.progress().sockets::equals);
    }

    @Override
    @Upstream("xnet_eq_read")
    public int readEntry(boolean error, boolean peek, Consumer<EqEntry> sink) {
        progressAll();
        return ofiEqRead(error, peek, sink);
    }

    @Upstream(value = "xnet_progress_all", file = "prov/tcp/src/xnet_progress.c")
    private void progressAll() {
        domains.lock().lock();
        domains.forEach(XnetDomain.class, domain -> domain.progress().progress());
        domains.lock().unlock();
        progress.progress();
    }

    /** The model gives earlier releases the util code's, which does not spin as theirs did. */
    @Override
    @Upstream(value = "xnet_trywait", file = "prov/tcp/src/xnet_progress.c")
    public boolean trywait() {
        if (!fabric.version.has(TcpFix.TCP_TRYWAIT_RESETS_SIGNAL)) {
            return super.trywait();
        }
        if (fabric.version.has(TcpFix.TRYWAIT_RESETS_FIRST)) {
            resetSignal();
            return hasNoEvent();
        }
        if (!hasNoEvent()) {
            return false;
        }
        resetSignal();
        return true;
    }

    @Override
    protected boolean descriptorsReady() {
        for (PollSet sockets : watched.snapshot()) {
            if (sockets.isReady()) {
                return true;
            }
        }
        return false;
    }

    @Override
    @Upstream(value = "xnet_listen", file = "prov/tcp/src/xnet_pep.c")
    public int listen(HeapFid pep) {
        return progress.lock.around(() -> ((PassiveEp) pep).listenOn(progress.sockets));
    }

    @Override
    public void stopListening(HeapFid pep) {
        progress.lock.lock();
        ((PassiveEp) pep).leave(progress.sockets);
        progress.lock.unlock();
    }

    @Override
    @Upstream("xnet_eq_close")
    public int close() {
        if (fabric.version.has(TcpFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        progress.closeProgress();
        fabric.remove(this);
        if (fabric.version.has(TcpFix.TCP_EQ_FREES_DOMAIN_LIST)) {
            domains.freeNodes();
        }
        int result = ofiEqCleanup();
        if (result == 0) {
            domains.lock().destroy();
            heap.free(address());
        }
        return result;
    }
}
