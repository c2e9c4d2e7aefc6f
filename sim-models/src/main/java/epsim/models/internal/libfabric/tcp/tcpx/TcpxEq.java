package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.CoreProvider.HeapFid;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEq;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.PassiveEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilEq;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_eq}. Reading it drives the handshakes of its endpoints. */
@Upstream(file = "prov/tcp/src/tcpx_eq.c")
final class TcpxEq extends UtilEq implements MsgEq {
    private static final Struct EQ = UtilEq.extend("tcpx_eq");
    private static final Field CLOSE_LOCK = EQ.field("close_lock");

    final PollSet sockets;
    /** Keeps a handshake from running on an endpoint that is being closed. */
    final OfiLock closeLock;

    private TcpxEq(TcpxFabric fabric, long address, String name) {
        super(fabric.sim, address, name, fabric.version.util());
        sockets = new PollSet(sim);
        closeLock = fabric.version.has(TcpFix.TCP_EQ_CLOSE_LOCK)
                ? fabric.version.util().plainLock(sim, name + ".close_lock", at(CLOSE_LOCK))
                : new Genlock(sim, name + ".close_lock", at(CLOSE_LOCK), Genlock.Type.NOOP);
    }

    @Upstream("tcpx_eq_create")
    static @Nullable TcpxEq create(TcpxFabric fabric, String name) {
        return Allocation.create(fabric.sim.heap(), EQ, name, "tcpx_eq_create", at -> new TcpxEq(fabric, at, name));
    }

    @Override
    @Upstream("tcpx_eq_read")
    public int readEntry(boolean error, boolean peek, Consumer<EqEntry> sink) {
        connMgrRun();
        return ofiEqRead(error, peek, sink);
    }

    @Upstream(value = "tcpx_conn_mgr_run", file = "prov/tcp/src/tcpx_conn_mgr.c")
    private void connMgrRun() {
        closeLock.lock();
        for (PollSet.Event event : sockets.poll()) {
            heap.attached(event.pointer(), PollTarget.class).onReady(event);
        }
        closeLock.unlock();
    }

    @Override
    protected boolean descriptorsReady() {
        return sockets.isReady();
    }

    @Override
    @Upstream(value = "tcpx_pep_listen", file = "prov/tcp/src/tcpx_ep.c")
    public int listen(HeapFid pep) {
        return ((PassiveEp) pep).listenOn(sockets);
    }

    @Override
    public void stopListening(HeapFid pep) {
        ((PassiveEp) pep).leave(sockets);
    }

    @Override
    @Upstream("tcpx_eq_close")
    public int close() {
        int result = ofiEqCleanup();
        if (result == 0) {
            closeLock.destroy();
            heap.free(address());
        }
        return result;
    }
}
