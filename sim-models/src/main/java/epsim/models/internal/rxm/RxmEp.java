package epsim.models.internal.rxm;

import static java.util.Objects.requireNonNull;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.tcp.Allocation;
import epsim.models.internal.tcp.ConnectionMap;
import epsim.models.internal.tcp.PassiveEp;
import epsim.models.internal.tcp.SharedReceives;
import epsim.models.internal.tcp.TcpEp;
import epsim.models.internal.tcp.TcpEq;
import epsim.models.internal.tcp.socket.Port;
import epsim.models.internal.util.UtilCq;
import epsim.models.internal.util.UtilEp;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** {@code rxm_ep}: a tcp EQ, listener, CQ and shared receive context, and a MSG endpoint for each peer. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmEp extends UtilEp implements Port.Owner {
    private static final int COMPLETIONS_PER_READ = 32;

    private static final Struct EP = UtilEp.extend("rxm_ep");
    private static final Field MSG_SRX = EP.field("msg_srx");
    private static final Field MSG_EQ = EP.field("msg_eq");
    private static final Field MSG_PEP = EP.field("msg_pep");
    private static final Field MSG_CQ = EP.field("msg_cq");
    private static final Field POOLS = EP.field("rx_pool");
    private static final Field SRX = EP.field("srx");
    private static final Field CONNECTIONS = EP.listNode("conn_idx_map");
    static final Field CONNECTING_COUNT = EP.field("connecting_cnt");
    static final Field DO_PROGRESS = EP.field("do_progress");

    final RxmDomain domain;
    final RxmVersion version;
    final RxmConnections connections;
    private final RxmProgressThread thread;
    private final Port port;

    private RxmEp(RxmDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        version = domain.fabric.version();
        port = new Port(domain.fabric.core().network(), name, new RxmPeers());
        connections = new RxmConnections(heap, this, new ConnectionMap(heap, this, CONNECTIONS));
        thread = new RxmProgressThread(sim, this);
    }

    @Upstream("rxm_endpoint")
    static @Nullable RxmEp open(RxmDomain domain, String name) {
        return Allocation.create(domain.sim().heap(), EP, name, "rxm_endpoint", address -> {
            RxmEp ep = new RxmEp(domain, address, name);
            if (ep.openCoreResources()) {
                return ep;
            }
            ep.cleanUp();
            return null;
        });
    }

    @Upstream("rxm_open_core_res")
    private boolean openCoreResources() {
        SharedReceives srx = domain.core.createSharedReceives(name() + ".msg_srx");
        if (srx == null) {
            return false;
        }
        set(MSG_SRX, srx.address());
        TcpEq eq = domain.fabric.core().createEq(name() + ".msg_eq");
        if (eq != null) {
            set(MSG_EQ, eq.address());
            PassiveEp pep = PassiveEp.create(heap, name() + ".msg_pep", port, eq);
            if (pep != null) {
                set(MSG_PEP, pep.address());
                return true;
            }
            eq.close();
        }
        srx.close();
        return false;
    }

    @Override
    public Port port() {
        return port;
    }

    SharedReceives coreReceives() {
        return heap.attached(get(MSG_SRX), SharedReceives.class);
    }

    TcpEq coreEq() {
        return heap.attached(get(MSG_EQ), TcpEq.class);
    }

    UtilCq coreCq() {
        return heap.attached(get(MSG_CQ), UtilCq.class);
    }

    RxmBuffers buffers() {
        return heap.attached(get(POOLS), RxmBuffers.class);
    }

    RxmReceives receives() {
        return heap.attached(get(SRX), RxmReceives.class);
    }

    private PassiveEp listener() {
        return heap.attached(get(MSG_PEP), PassiveEp.class);
    }

    private boolean progressesByItself() {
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
        if (!openCoreCq() || !openTransferResources()) {
            return Errno.ENOMEM.result();
        }
        int result = 0;
        for (int posted = 0; posted < domain.fabric.receiveBuffers() && result == 0; posted++) {
            result = buffers().postNew();
        }
        if (result == 0) {
            result = startListening();
        }
        if (result != 0) {
            closeTransferResources();
        }
        return result;
    }

    @Upstream("rxm_ep_msg_cq_open")
    private boolean openCoreCq() {
        UtilCq cq = domain.core.createCq(name() + ".msg_cq", new CompletionQueue.Attributes(true));
        if (cq == null) {
            return false;
        }
        set(MSG_CQ, cq.address());
        for (RxmCq own : List.of(boundCq(true, RxmCq.class), boundCq(false, RxmCq.class))) {
            own.alsoWaitFor(new RxmCq.CoreWait(this, cq, requireNonNull(cq.waitObject())));
            if (!progressesByItself()) {
                own.alsoWaitFor(new RxmCq.CoreWait(this, coreEq(), coreEq().waitObject()));
            }
        }
        return true;
    }

    @Upstream("rxm_ep_txrx_res_open")
    private boolean openTransferResources() {
        RxmBuffers buffers = RxmBuffers.create(this);
        if (buffers == null) {
            return false;
        }
        set(POOLS, buffers.address());
        RxmReceives receives = RxmReceives.open(this);
        set(SRX, receives == null ? 0 : receives.address());
        return receives != null;
    }

    @Upstream(value = "rxm_start_listen", file = "prov/rxm/src/rxm_conn.c")
    private int startListening() {
        int result = coreEq().listen(listener());
        if (result == 0 && progressesByItself()) {
            thread.start();
        }
        return result;
    }

    /** A new address may be the source of a message that is waiting. */
    @Upstream(value = "rxm_foreach_ep", file = "prov/rxm/src/rxm_domain.c")
    void afterInsert() {
        long srx = get(SRX);
        if (srx != 0) {
            lock().lock();
            heap.attached(srx, RxmReceives.class).revisitUnexpected();
            lock().unlock();
        }
    }

    private int locked(IntSupplier body) {
        lock().lock();
        int result = body.getAsInt();
        lock().unlock();
        return result;
    }

    @Override
    @Upstream(value = "rxm_send", file = "prov/rxm/src/rxm_msg.c")
    public int send(Transfer transfer) {
        return transmit(transfer, TcpEp::send);
    }

    @Override
    @Upstream(value = "rxm_ep_rma_common", file = "prov/rxm/src/rxm_rma.c")
    public int read(Transfer transfer) {
        return transmit(transfer, TcpEp::read);
    }

    private int transmit(Transfer transfer, ToIntBiFunction<TcpEp, Transfer> post) {
        return locked(() -> connections.withConnection(
                transfer.address(), msgEp -> buffers().transmit(transfer, inner -> post.applyAsInt(msgEp, inner))));
    }

    @Override
    @Upstream(value = "rxm_recv", file = "prov/rxm/src/rxm_msg.c")
    public int receive(Transfer transfer) {
        return locked(() -> receives().post(transfer, OptionalLong.empty()));
    }

    @Override
    @Upstream(value = "rxm_recvmsg", file = "prov/rxm/src/rxm_msg.c")
    public int receiveMany(Transfer transfer, long minimumFree) {
        return locked(() -> receives().post(transfer, OptionalLong.of(minimumFree)));
    }

    @Override
    @Upstream("rxm_ep_cancel")
    public int cancel(long context) {
        return locked(() -> receives().cancel(context));
    }

    @Override
    @Upstream(value = "rxm_ep_progress", file = "prov/rxm/src/rxm_cq.c")
    protected void progress() {
        lock().lock();
        doProgress();
        lock().unlock();
    }

    @Upstream(value = "rxm_ep_do_progress", file = "prov/rxm/src/rxm_cq.c")
    private void doProgress() {
        if (readCoreCq(COMPLETIONS_PER_READ) == Errno.EAGAIN.result() || get(CONNECTING_COUNT) != 0) {
            connections.progress();
        }
    }

    /** Reads tcp's CQ once and handles what that gave. Returns the result of the read. */
    int readCoreCq(int count) {
        List<Completion> completions = new ArrayList<>();
        int result = coreCq().read(count, completions::add);
        if (result == Errno.EAVAIL.result() && coreCq().readError(completions::add) > 0) {
            buffers().handleError(completions.get(0));
        } else {
            for (Completion completion : completions) {
                buffers().handleCompletion(completion);
            }
        }
        return result;
    }

    @Override
    @Upstream("rxm_ep_close")
    public int close() {
        thread.stop();
        connections.freeAll();
        int result = closeListener();
        if (result != 0) {
            return result;
        }
        closeTransferResources();
        coreReceives().close();
        set(MSG_SRX, 0);
        if (get(MSG_CQ) != 0) {
            result = coreCq().close();
            if (result != 0) {
                return result;
            }
            set(MSG_CQ, 0);
        }
        sim.note(() -> name() + " has closed what it had of tcp, and only now leaves its CQ's list");
        cleanUp();
        heap.free(address());
        return 0;
    }

    @Upstream("rxm_listener_close")
    private int closeListener() {
        if (get(MSG_PEP) != 0) {
            coreEq().stopListening(listener());
            listener().close();
            set(MSG_PEP, 0);
        }
        int result = get(MSG_EQ) == 0 ? 0 : coreEq().close();
        if (result == 0) {
            set(MSG_EQ, 0);
        }
        return result;
    }

    @Upstream("rxm_ep_txrx_res_close")
    private void closeTransferResources() {
        if (get(SRX) != 0) {
            receives().close();
            if (!version.usesUtilSrx()) {
                set(SRX, 0);
            }
        }
        if (get(POOLS) != 0) {
            buffers().destroy();
            set(POOLS, 0);
        }
    }
}
