package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RdmConn;
import epsim.models.internal.libfabric.util.RdmConnMap;
import epsim.models.internal.libfabric.util.UtilEp;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code rxm_ep}: its life from open to close, and the calls that it passes on to its parts. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmEp extends UtilEp implements Reachable {
    private static final Struct EP = UtilEp.extend("rxm_ep");
    private static final Field CORE = EP.field("core", RxmCore.SIZE);
    private static final Field RESOURCES = EP.field("resources", RxmResources.SIZE);
    static final Field RNDV_WAIT_LIST = EP.listNode("rndv_wait_list");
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
    final RxmResources resources;
    final RxmReports reports;
    final RxmSends sends;
    final RxmRendezvous rendezvous;
    final RxmProgress progress;
    private final RxmProgressThread thread;
    private final LocalAddress localAddress;

    private RxmEp(RxmDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        version = domain.fabric.version();
        localAddress = domain.fabric.core().getInfo(name, new RxmPeers(domain.fabric));
        core = new RxmCore(heap, at(CORE), this);
        connections = new RxmConnections(heap, this, new RdmConnMap(heap, this, CONN_IDX_MAP));
        resources = new RxmResources(sim, at(RESOURCES), this);
        reports = new RxmReports(this);
        sends = new RxmSends(heap, this);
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
        return resources.pools;
    }

    RxmReceives receives() {
        return resources.receives();
    }

    /** The application's CQs and counters that it is bound to. */
    List<RxmWaitSet.Owner> reportsTo() {
        return Stream.<@Nullable Object>concat(
                        Stream.of(txCq(), rxCq()),
                        Stream.of(Counter.Event.values()).map(this::cntr))
                .filter(Objects::nonNull)
                .map(RxmWaitSet.Owner.class::cast)
                .distinct()
                .toList();
    }

    /** Whether our {@code close-reports-nothing} holds back its errors. */
    boolean isSilent() {
        return version.has(RxmFix.CLOSE_REPORTS_NOTHING) && get(SILENT) != 0;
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
        if (!core.msgCqOpen() || !resources.open()) {
            return Errno.ENOMEM.result();
        }
        int result = pools().prepostRecv(domain.fabric.settings().receiveBuffers());
        if (result == 0) {
            result = startListen();
        }
        if (result != 0) {
            resources.close();
        } else if (version.has(RxmFix.PROGRESS_WAITS_FOR_ENABLE)) {
            setLocked(ENABLED, 1);
        }
        return result;
    }

    @Upstream(value = "rxm_start_listen", file = "prov/rxm/src/rxm_conn.c")
    private int startListen() {
        int result = core.msgEq().listen(core.msgPep());
        if (result == 0 && progressesByItself()) {
            thread.start();
        }
        return result;
    }

    void setLocked(Field field, long value) {
        lock().lock();
        set(field, value);
        lock().unlock();
    }

    @Override
    @Upstream(value = "rxm_send", file = "prov/rxm/src/rxm_msg.c")
    public int send(Transfer transfer) {
        return transmit(transfer, to -> sends.sendCommon(to, transfer));
    }

    /** Remote data travels in rxm's own header, and {@code FI_DELIVERY_COMPLETE} never reaches tcp. */
    @Override
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return flags.contains(TransmitFlag.INJECT) ? inject(transfer) : send(transfer);
    }

    @Upstream(value = "rxm_inject", file = "prov/rxm/src/rxm_msg.c")
    private int inject(Transfer transfer) {
        return transmit(transfer, to -> sends.injectSend(to, transfer));
    }

    @Override
    public long injectSize() {
        return RxmBuffer.EAGER_BYTES;
    }

    @Override
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return flags.contains(TransmitFlag.INJECT)
                ? injectWrite(transfer, flags)
                : rmaCommon(transfer, to -> sends.write(to, transfer, flags));
    }

    @Upstream(value = "rxm_ep_inject_write", file = "prov/rxm/src/rxm_rma.c")
    private int injectWrite(Transfer transfer, Set<TransmitFlag> flags) {
        return transmit(transfer, to -> sends.injectWrite(to, transfer, flags));
    }

    @Override
    public int read(Transfer transfer) {
        return rmaCommon(transfer, from -> sends.read(from, transfer));
    }

    @Upstream(value = "rxm_ep_rma_common", file = "prov/rxm/src/rxm_rma.c")
    private int rmaCommon(Transfer transfer, ToIntFunction<RdmConn> post) {
        return transmit(transfer, post);
    }

    private int transmit(Transfer transfer, ToIntFunction<RdmConn> post) {
        return lock().around(() -> connections.withConnection(transfer.address(), post));
    }

    @Override
    @Upstream(value = "rxm_trecvmsg", file = "prov/rxm/src/rxm_tagged.c")
    public int peek(Transfer transfer, Peek flags) {
        return receives().peek(transfer, flags);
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
            reportsTo().forEach(owner -> owner.endpoints().remove(address()));
        }
        if (version.has(RxmFix.CLOSE_LEAVES_WAIT_OBJECTS)) {
            reportsTo().forEach(owner -> owner.waitSet().remove(this));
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
        resources.close();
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
}
