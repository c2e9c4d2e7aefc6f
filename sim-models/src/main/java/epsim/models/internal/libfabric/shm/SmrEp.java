package epsim.models.internal.libfabric.shm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Atomic;
import epsim.core.Cell;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.FidList;
import epsim.models.internal.libfabric.util.UtilAv;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilEp;
import epsim.models.internal.libfabric.util.UtilSrx;
import java.util.Arrays;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code smr_ep}: its life, and the API's way in. */
@Upstream(file = "prov/shm/src/smr_ep.c")
final class SmrEp extends UtilEp {
    private static final String MESSAGES = "prov/shm/src/smr_msg.c";
    private static final String RMA = "prov/shm/src/smr_rma.c";

    private static final Struct EP = UtilEp.extend("smr_ep");
    private static final Field REGION = EP.field("region");
    private static final Field SRX = EP.field("srx");
    private static final Field MIN_MULTI_RECV_SIZE = EP.field("min_multi_recv_size");

    /** A function pointer that every lap of progress calls. Up to 2.4 it is {@code smr_progress_ipc_list}. */
    private static final Field PROGRESS_ASYNC = EP.field("smr_progress_async");

    static final Field SAR_LIST = EP.listNode("sar_list");
    static final Field UNEXP_CMD_LIST = EP.listNode("unexp_cmd_list");

    final SmrDomain domain;
    final SmrPools pools;
    final Handshake handshake;

    /** The handle of its segment, once it has one. It stands for the name by which peers know the endpoint. */
    final Cell file;

    private final Shm shm;
    private final Transport transport;

    /** Only our own fixes look at it: set once enable has succeeded, and cleared as close begins. */
    private final Atomic ready;

    private SmrEp(SmrDomain domain, long address, String name, SmrPools pools) {
        super(domain, address, name);
        this.domain = domain;
        this.pools = pools;
        shm = domain.shm;
        file = sim.cell(0);
        ready = sim.atomic(name + ".ready", 0);
        handshake = new Handshake(shm, this);
        transport = shm.lendsCommands ? new ReturnProgress(shm, this) : new RespProgress(shm, this);
        dlist.initHead(address, SAR_LIST);
        dlist.initHead(address, UNEXP_CMD_LIST);
        set(MIN_MULTI_RECV_SIZE, Proto.INJECT_SIZE);
    }

    @Upstream("smr_endpoint")
    static @Nullable SmrEp open(SmrDomain domain, String name) {
        return Allocation.create(domain.shm.heap, EP, name, "smr_endpoint", address -> {
            SmrPools pools = SmrPools.create(domain.shm, name);
            return pools == null ? null : new SmrEp(domain, address, name, pools);
        });
    }

    /** Follows {@code ep->region}, which is NULL before enable. */
    @CanIgnoreReturnValue
    Segment region() {
        return SmrRegion.at(heap, get(REGION));
    }

    /** Follows {@code ep->srx}, which is NULL before enable and dangles during close. */
    UtilSrx srx() {
        return heap.attached(get(SRX), UtilSrx.class);
    }

    SmrAv smrAv() {
        return boundAv(SmrAv.class);
    }

    boolean isReady() {
        return ready.get() != 0;
    }

    @Override
    @Upstream("smr_ep_bind_cq")
    public int bind(CompletionQueue queue, Direction direction) {
        return joinWait(super.bind(queue, direction), ((SmrCq) queue).yielding);
    }

    @Override
    @Upstream("smr_ep_bind_cntr")
    public int bind(Counter counter, Set<Counter.Event> events) {
        return joinWait(super.bind(counter, events), ((SmrCntr) counter).yielding);
    }

    private int joinWait(int bound, @Nullable YieldWait wait) {
        return bound != 0 || wait == null ? bound : wait.add(this);
    }

    @Upstream("smr_ep_setopt")
    private void setMinMultiRecv(long size) {
        if (!shm.hasOrInherits(ShmFix.SHM_SETOPT_BEFORE_ENABLE)) {
            srx();
        } else if (get(SRX) != 0) {
            // Only enable passes the value on to the receive context.
            return;
        }
        set(MIN_MULTI_RECV_SIZE, size);
    }

    @Override
    public int enable() {
        if (shm.settings.earlyMinFree()) {
            setMinMultiRecv(ShmProvider.MIN_FREE);
        }
        return control();
    }

    @Upstream("smr_ep_ctrl")
    private int control() {
        UtilCq rxCq = rxCq();
        if (rxCq == null || txCq() == null) {
            return Errno.ENOCQ.result();
        }
        if (av() == null) {
            return Errno.ENOAV.result();
        }
        long region = shm.create(name());
        if (region == 0
                && (!shm.hasOrInherits(ShmFix.SHM_RENAME_AND_RETRY) || shm.has(ShmFix.SHM_ENABLE_CHECKS_REGION))) {
            return Errno.ENOMEM.result();
        }
        set(REGION, region);
        // The pointer is stored before the region is even initialized.
        sim.preempt();
        set(PROGRESS_ASYNC, address());
        UtilSrx srx = UtilSrx.epSrxContext(domain, name(), shm.settings.queueSize(), lock(), rxCq, transport);
        if (srx == null) {
            return Errno.ENOMEM.result();
        }
        heap.attach(srx.address(), srx);
        set(SRX, srx.address());
        setReady(1);
        smrAv().map.mapAllTo(this);
        file.set(region().handle);
        return 0;
    }

    private void setReady(long value) {
        UtilAv av = shm.has(ShmFix.SHM_AV_SKIPS_UNREADY_ENDPOINTS) ? av() : null;
        if (av != null) {
            av.epListLock().lock();
            ready.set(value);
            av.epListLock().unlock();
        } else if (shm.has(ShmFix.SHM_ENABLE_PUBLISHES_LAST)) {
            ready.set(value);
        }
    }

    @Override
    @Upstream(value = "smr_ep_progress", file = "prov/shm/src/smr_progress.c")
    protected void progress() {
        touch();
        if (shm.has(ShmFix.SHM_ENABLE_PUBLISHES_LAST) && !isReady()) {
            return;
        }
        if (shm.hasOrInherits(ShmFix.SHM_PROGRESS_BEFORE_ENABLE) && get(REGION) == 0) {
            return;
        }
        transport.progress();
        heap.attached(get(PROGRESS_ASYNC), SmrEp.class);
    }

    @Upstream("smr_ep_trywait")
    void trywait() {
        progress();
    }

    @Override
    public long injectSize() {
        return Proto.INJECT_SIZE;
    }

    @Override
    public int send(Transfer transfer) {
        return send(transfer, Set.of());
    }

    @Override
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        Request request = Request.of(Op.ofMessage(transfer.tag()), transfer, flags);
        return request.has(TransmitFlag.INJECT) ? genericInject(request, transfer) : genericSendmsg(request, transfer);
    }

    @Override
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        Request request = Request.of(Op.WRITE, transfer, flags);
        return request.has(TransmitFlag.INJECT) ? genericRmaInject(request, transfer) : genericRma(request, transfer);
    }

    @Override
    public int read(Transfer transfer) {
        return genericRma(Request.of(Op.READ_REQ, transfer, Set.of()), transfer);
    }

    @Upstream(value = "smr_generic_sendmsg", file = MESSAGES)
    private int genericSendmsg(Request request, Transfer transfer) {
        return transmit(request, transfer);
    }

    @Upstream(value = "smr_generic_inject", file = MESSAGES)
    private int genericInject(Request request, Transfer transfer) {
        return transmit(request, transfer);
    }

    @Upstream(value = "smr_generic_rma", file = RMA)
    private int genericRma(Request request, Transfer transfer) {
        return transmit(request, transfer);
    }

    @Upstream(value = "smr_generic_rma_inject", file = RMA)
    private int genericRmaInject(Request request, Transfer transfer) {
        return transmit(request, transfer);
    }

    private int transmit(Request request, Transfer transfer) {
        Handshake.Route route = handshake.verifyPeer(transfer.address());
        return route == null ? Errno.EAGAIN.result() : transport.transmit(request, route);
    }

    @Override
    public int receive(Transfer transfer) {
        return srx().receive(transfer, transfer.address());
    }

    @Override
    public int receiveMany(Transfer transfer, long minimumFree) {
        setMinMultiRecv(minimumFree);
        return srx().genericMrecv(transfer, transfer.address(), get(MIN_MULTI_RECV_SIZE));
    }

    @Override
    public int peek(Transfer transfer, Peek flags) {
        return srx().peek(transfer, transfer.address(), flags);
    }

    @Override
    @Upstream("smr_ep_cancel")
    public int cancel(long context) {
        return srx().cancel(context);
    }

    @Override
    @Upstream("smr_ep_close")
    public int close() {
        leaveEarly();
        setReady(0);
        transport.freeEntries();
        if (get(SRX) != 0) {
            srx().close();
        }
        ofiEndpointClose();
        if (get(REGION) != 0) {
            region().ownerBecomes(Segment.Owner.CLOSED);
            SmrRegion.unmap(heap, get(REGION));
        }
        pools.destroy();
        heap.free(address());
        return 0;
    }

    /** Our own fixes. Upstream leaves the queues' lists late, and the wait objects' never. */
    private void leaveEarly() {
        boolean lists = shm.has(ShmFix.SHM_CLOSE_LEAVES_QUEUES_FIRST);
        boolean waits = shm.has(ShmFix.SHM_CLOSE_LEAVES_WAIT_OBJECTS);
        if (!lists && !waits) {
            return;
        }
        BiConsumer<FidList, @Nullable YieldWait> leave = (endpoints, wait) -> {
            if (lists) {
                endpoints.remove(address());
            }
            if (waits && wait != null) {
                wait.remove(this);
            }
        };
        for (UtilCq cq : Arrays.asList(txCq(), rxCq())) {
            if (cq instanceof SmrCq own) {
                leave.accept(own.endpoints(), own.yielding);
            }
        }
        for (Counter.Event event : Counter.Event.values()) {
            if (cntr(event) instanceof SmrCntr own) {
                leave.accept(own.endpoints(), own.yielding);
            }
        }
    }
}
