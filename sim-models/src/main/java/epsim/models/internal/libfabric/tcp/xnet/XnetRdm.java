package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.tcp.common.ConnHandle;
import epsim.models.internal.libfabric.tcp.common.PassiveEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RdmConnMap;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilEp;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** {@code xnet_rdm}: a passive endpoint, a shared receive context, and a MSG endpoint for each peer. */
@Upstream(file = "prov/tcp/src/xnet_rdm.c")
final class XnetRdm extends UtilEp implements Reachable {
    private static final Struct RDM = UtilEp.extend("xnet_rdm");
    private static final Field SRX = RDM.field("srx");
    private static final Field PEP = RDM.field("pep");
    private static final Field CONN_IDX_MAP = RDM.listNode("conn_idx_map");

    final DomainPointer domainPointer;
    final XnetConnections connections;
    private final Port port;

    private XnetRdm(XnetDomain domain, long address, String name) {
        super(domain, address, name);
        domainPointer = new DomainPointer(domain);
        port = new Port(domain.settings, name, null);
        connections = new XnetConnections(this, new RdmConnMap(heap, this, CONN_IDX_MAP));
    }

    @Upstream("xnet_rdm_ep")
    static @Nullable XnetRdm open(XnetDomain domain, String name) {
        return Allocation.create(domain.sim().heap(), RDM, name, "xnet_rdm_ep", address -> {
            XnetRdm rdm = new XnetRdm(domain, address, name);
            if (rdm.initRdm()) {
                domain.fabric.statics.setRdmOpsOpen();
                return rdm;
            }
            rdm.ofiEndpointClose();
            return null;
        });
    }

    @Upstream("xnet_init_rdm")
    private boolean initRdm() {
        XnetSrx srx = XnetSrx.open(boundDomain(), name() + ".srx", connections);
        if (srx == null) {
            return false;
        }
        PassiveEp pep =
                PassiveEp.create(heap, name() + ".pep", port, socket -> XnetConnHandle.acceptSock(heap, this, socket));
        if (pep == null) {
            srx.close();
            return false;
        }
        set(SRX, srx.address());
        set(PEP, pep.address());
        return true;
    }

    @Override
    public Port localAddress() {
        return port;
    }

    @Override
    protected XnetDomain boundDomain() {
        return domainPointer.get();
    }

    XnetProgress rdm2Progress() {
        return boundDomain().progress();
    }

    XnetSrx srx() {
        return heap.attached(get(SRX), XnetSrx.class);
    }

    PassiveEp pep() {
        return heap.attached(get(PEP), PassiveEp.class);
    }

    @Override
    @Upstream("xnet_rdm_ctrl")
    public int enable() {
        if (av() == null) {
            return Errno.EOPBADSTATE.result();
        }
        return txCq() == null || rxCq() == null ? Errno.ENOCQ.result() : enableRdm();
    }

    @Upstream("xnet_enable_rdm")
    private int enableRdm() {
        int result = boundDomain() instanceof XnetMplexDomain multiplexed ? multiplexed.resolveDomains(this) : 0;
        if (result != 0) {
            return result;
        }
        srx().bind(boundCq(false, UtilCq.class), cntr(Counter.Event.RECEIVE));
        boundDomain().rdmLock().lock();
        result = pep().listenOn(rdm2Progress().sockets);
        if (result != 0 && !boundDomain().tcpVersion.has(TcpFix.TCP_ENABLE_LOCK_LEFT_HELD)) {
            sim.note(() -> "listen failed, and the function returns with the progress lock held");
            return result;
        }
        boundDomain().rdmLock().unlock();
        return result;
    }

    @Override
    @Upstream("xnet_rdm_send")
    public int send(Transfer transfer) {
        return overConnection(transfer, ep -> ep.send(transfer));
    }

    @Override
    @Upstream("xnet_rdm_sendmsg")
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return overConnection(transfer, ep -> ep.send(transfer, flags));
    }

    @Override
    @Upstream("xnet_rdm_writemsg")
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return overConnection(transfer, ep -> ep.write(transfer, flags));
    }

    @Override
    public long injectSize() {
        return boundDomain().tcpVersion.injectSize();
    }

    @Override
    @Upstream("xnet_rdm_trecvmsg")
    public int peek(Transfer transfer, Peek flags) {
        return srx().trecvmsg(transfer, flags, new XnetPeek(heap, this));
    }

    @Override
    @Upstream("xnet_rdm_read")
    public int read(Transfer transfer) {
        return overConnection(transfer, ep -> ep.read(transfer));
    }

    private int overConnection(Transfer transfer, ToIntFunction<XnetEp> post) {
        return boundDomain().rdmLock().around(() -> connections.withConnection(transfer.address(), post));
    }

    @Override
    @Upstream("xnet_rdm_recv")
    public int receive(Transfer transfer) {
        return srx().receive(transfer);
    }

    @Override
    @Upstream("xnet_rdm_recvmsg")
    public int receiveMany(Transfer transfer, long minimumFree) {
        return srx().recvmsg(transfer, minimumFree);
    }

    @Override
    @Upstream("xnet_rdm_cancel")
    public int cancel(long context) {
        return srx().cancel(context);
    }

    @Override
    @Upstream("xnet_rdm_close")
    public int close() {
        boundDomain().rdmLock().lock();
        if (pep().isListening()) {
            pep().leave(rdm2Progress().sockets);
            if (boundDomain().tcpVersion.has(TcpFix.CLOSE_DROPS_ACCEPTED_SOCKETS)) {
                ConnHandle.dropAllOf(pep(), rdm2Progress().sockets);
            }
        }
        pep().close();
        connections.freeallConns();
        boundDomain().rdmLock().unlock();
        srx().close();
        ofiEndpointClose();
        heap.free(address());
        return 0;
    }
}
