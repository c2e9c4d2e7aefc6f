package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RdmConnMap;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilEp;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code rxm_ep}: its life from open to close, and the calls that it passes on to its parts. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmEp extends UtilEp implements Reachable {
    private static final Struct EP = UtilEp.extend("rxm_ep");
    private static final Field CORE = EP.field("core", RxmCore.SIZE);
    private static final Field POOLS = EP.field("rx_pool");
    private static final Field SRX = EP.field("srx");
    private static final Field CONN_IDX_MAP = EP.listNode("conn_idx_map");
    static final Field CONNECTING_CNT = EP.field("connecting_cnt");
    static final Field DO_PROGRESS = EP.field("do_progress");

    /** Only {@code progress-waits-for-enable} has it. */
    private static final Field ENABLED = EP.field("enabled", 4);
    /** Only {@code close-reports-nothing} has it. */
    private static final Field SILENT = EP.field("silent", 4);

    final RxmDomain domain;
    final RxmVersion version;
    final RxmCore core;
    final RxmConnections connections;
    final RxmSends sends;
    final RxmRendezvous rendezvous;
    final RxmProgress progress;
    private final RxmProgressThread thread;
    private final LocalAddress localAddress;

    private RxmEp(RxmDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        version = domain.fabric.version();
        localAddress = domain.fabric.core().getInfo(name, new RxmPeers(heap, version));
        core = new RxmCore(heap, at(CORE), this);
        connections = new RxmConnections(heap, this, new RdmConnMap(heap, this, CONN_IDX_MAP));
        sends = new RxmSends(this);
        rendezvous = new RxmRendezvous(sim, this);
        progress = new RxmProgress(heap, this);
        thread = new RxmProgressThread(sim, this);
    }

    @Upstream("rxm_endpoint")
    static @Nullable RxmEp open(RxmDomain domain, String name) {
        return Allocation.create(domain.sim().heap(), EP, name, "rxm_endpoint", address -> {
            RxmEp ep = new RxmEp(domain, address, name);
            if (ep.core.openCoreRes()) {
                return ep;
            }
            ep.ofiEndpointClose();
            return null;
        });
    }

    @Override
    public LocalAddress localAddress() {
        return localAddress;
    }

    RxmPools pools() {
        return heap.attached(get(POOLS), RxmPools.class);
    }

    RxmReceives receives() {
        return heap.attached(get(SRX), RxmReceives.class);
    }

    /** The application's CQs that it is bound to. */
    List<RxmCq> queues() {
        return Stream.of(txCq(), rxCq())
                .filter(Objects::nonNull)
                .map(cq -> heap.attached(cq.address(), RxmCq.class))
                .toList();
    }

    boolean progressesByItself() {
        return domain.attributes().progress() == Domain.Progress.AUTO;
    }

    @Override
    @Upstream("rxm_ep_ctrl")
    public int enable() {
        if (av() == null) {
            return Errno.EOPBADSTATE.result();
        }
        if (txCq() == null || rxCq() == null) {
            return Errno.ENOCQ.result();
        }
        if (!core.msgCqOpen() || !txrxResOpen()) {
            return Errno.ENOMEM.result();
        }
        int result = pools().prepostRecv(domain.fabric.receiveBuffers());
        if (result == 0) {
            result = startListen();
        }
        if (result != 0) {
            txrxResClose();
        } else if (version.has(RxmFix.PROGRESS_WAITS_FOR_ENABLE)) {
            setLocked(ENABLED, 1);
        }
        return result;
    }

    @Upstream("rxm_ep_txrx_res_open")
    private boolean txrxResOpen() {
        RxmPools pools = RxmPools.createPools(this);
        if (pools == null) {
            return false;
        }
        set(POOLS, pools.address());
        RxmReceives receives = RxmReceives.open(this);
        long srx = receives == null ? 0 : receives.address();
        if (version.has(RxmFix.INSERT_LOCKS_ENDPOINTS)) {
            setLocked(SRX, srx);
        } else {
            set(SRX, srx);
        }
        return receives != null;
    }

    @Upstream(value = "rxm_start_listen", file = "prov/rxm/src/rxm_conn.c")
    private int startListen() {
        int result = core.msgEq().listen(core.msgPep());
        if (result == 0 && progressesByItself()) {
            thread.start();
        }
        return result;
    }

    /** A new address may be the source of a message that is waiting. */
    @Upstream(value = "rxm_foreach_ep", file = "prov/rxm/src/rxm_domain.c")
    void foreachEp() {
        if (version.has(RxmFix.INSERT_LOCKS_ENDPOINTS)) {
            lock().lock();
            if (get(SRX) != 0) {
                heap.attached(get(SRX), RxmSrx.class).srx.foreachUnspec();
            }
            lock().unlock();
            return;
        }
        long srx = get(SRX);
        if (srx != 0) {
            lock().lock();
            heap.attached(srx, RxmSrx.class).srx.foreachUnspec();
            lock().unlock();
        }
    }

    /** Tells the application that an operation has failed. */
    void writeError(boolean transmit, long context, long length, Errno error, boolean more) {
        if (!version.has(RxmFix.CLOSE_REPORTS_NOTHING) || get(SILENT) == 0) {
            boundCq(transmit, UtilCq.class).writeError(context, length, error, more);
        }
    }

    void setLocked(Field field, long value) {
        lock().lock();
        set(field, value);
        lock().unlock();
    }

    @Override
    @Upstream(value = "rxm_send", file = "prov/rxm/src/rxm_msg.c")
    public int send(Transfer transfer) {
        return lock().around(
                        () -> connections.withConnection(transfer.address(), to -> sends.sendCommon(to, transfer)));
    }

    @Override
    @Upstream(value = "rxm_ep_rma_common", file = "prov/rxm/src/rxm_rma.c")
    public int read(Transfer transfer) {
        return lock().around(() -> connections.withConnection(transfer.address(), from -> sends.read(from, transfer)));
    }

    @Override
    @Upstream(value = "rxm_recv", file = "prov/rxm/src/rxm_msg.c")
    public int receive(Transfer transfer) {
        return receives().post(transfer, OptionalLong.empty());
    }

    @Override
    @Upstream(value = "rxm_recvmsg", file = "prov/rxm/src/rxm_msg.c")
    public int receiveMany(Transfer transfer, long minimumFree) {
        return receives().post(transfer, OptionalLong.of(minimumFree));
    }

    @Override
    @Upstream("rxm_ep_cancel")
    public int cancel(long context) {
        return receives().cancel(context);
    }

    @Override
    @Upstream(value = "rxm_ep_progress", file = "prov/rxm/src/rxm_cq.c")
    protected void progress() {
        lock().lock();
        if (!version.has(RxmFix.PROGRESS_WAITS_FOR_ENABLE) || get(ENABLED) != 0) {
            progress.doProgress();
        }
        lock().unlock();
    }

    @Override
    @Upstream("rxm_ep_close")
    public int close() {
        if (version.has(RxmFix.CLOSE_LEAVES_CQS_FIRST)) {
            queues().forEach(cq -> cq.endpoints().remove(address()));
        }
        if (version.has(RxmFix.CLOSE_LEAVES_WAIT_OBJECTS)) {
            queues().forEach(cq -> cq.stopWaitingFor(this));
        }
        thread.stopListen();
        if (version.has(RxmFix.CLOSE_REPORTS_NOTHING)) {
            setLocked(SILENT, 1);
        }
        connections.freeallConns();
        int result = core.listenerClose();
        if (result != 0) {
            return result;
        }
        txrxResClose();
        core.msgSrx().close();
        core.set(RxmCore.MSG_SRX, 0);
        if (core.get(RxmCore.MSG_CQ) != 0) {
            result = core.msgCq().close();
            if (result != 0) {
                return result;
            }
            core.set(RxmCore.MSG_CQ, 0);
        }
        sim.note(() -> name() + " has closed what it had of tcp");
        ofiEndpointClose();
        heap.free(address());
        return 0;
    }

    @Upstream("rxm_ep_txrx_res_close")
    private void txrxResClose() {
        if (get(SRX) != 0) {
            RxmReceives receives = receives();
            if (version.has(RxmFix.SRX_CLOSED_ONCE)) {
                setLocked(SRX, 0);
            }
            receives.close();
            if (!version.has(RxmFix.RXM_UTIL_SRX)) {
                set(SRX, 0);
            }
        }
        if (get(POOLS) != 0) {
            pools().destroy();
            set(POOLS, 0);
        }
    }
}
