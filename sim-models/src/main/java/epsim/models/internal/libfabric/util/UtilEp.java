package epsim.models.internal.libfabric.util;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code util_ep}: an endpoint's references to its domain, queues, counters and address vector. */
@Upstream(file = "prov/util/src/util_ep.c")
public abstract class UtilEp extends UtilObject implements Endpoint {
    private static final Struct EP = UtilObject.extend("util_ep");
    private static final Field AV = EP.field("av");
    static final Field AV_ENTRY = EP.listNode("av_entry");
    private static final Field EQ = EP.field("eq");
    private static final Field RX_CQ = EP.field("rx_cq");
    private static final Field TX_CQ = EP.field("tx_cq");
    private static final Field LOCK = EP.field("lock");
    private static final ImmutableMap<Counter.Event, Field> CNTRS = Maps.toMap(
            EnumSet.allOf(Counter.Event.class),
            event -> EP.field("cntrs[" + event.name().toLowerCase(Locale.ROOT) + "]"));

    private final UtilDomain domain;
    private final OfiLock lock;

    /** {@code ofi_endpoint_init}. */
    protected UtilEp(UtilDomain domain, long address, String name) {
        super(domain.sim(), address, name);
        this.domain = domain;
        domain.hold();
        Genlock.Type type =
                domain.attributes().threading() == Domain.Threading.SAFE ? Genlock.Type.MUTEX : Genlock.Type.NOOP;
        lock = domain.version().optionalLock(UtilFix.UTIL_EP_GENLOCK, sim, name + ".util_ep.lock", at(LOCK), type);
    }

    /** Begins the layout of a provider's endpoint. */
    public static Struct extend(String name) {
        return after(name, "util_ep", EP.size());
    }

    /** The domain that it holds a reference to. */
    protected UtilDomain boundDomain() {
        return domain;
    }

    /** The hook that {@code ofi_cq_progress} calls. */
    protected void progress() {}

    public final OfiLock lock() {
        return lock;
    }

    public final @Nullable UtilCq txCq() {
        return follow(TX_CQ, UtilCq.class);
    }

    public final @Nullable UtilCq rxCq() {
        return follow(RX_CQ, UtilCq.class);
    }

    public final @Nullable UtilAv av() {
        return follow(AV, UtilAv.class);
    }

    public final @Nullable UtilEq eq() {
        return follow(EQ, UtilEq.class);
    }

    /** The CQ of one direction, as C code follows the pointer: unchecked. */
    public final <T extends UtilCq> T boundCq(boolean transmit, Class<T> type) {
        return heap.attached(get(transmit ? TX_CQ : RX_CQ), type);
    }

    /** The AV, as C code follows the pointer: unchecked. */
    public final <T extends UtilAv> T boundAv(Class<T> type) {
        return heap.attached(get(AV), type);
    }

    /** The EQ, as C code follows the pointer: unchecked. */
    public final <T extends UtilEq> T boundEq(Class<T> type) {
        return heap.attached(get(EQ), type);
    }

    @Override
    @Upstream("ofi_ep_bind_cq")
    public int bind(CompletionQueue queue, Direction direction) {
        UtilCq cq = (UtilCq) queue;
        boolean transmit = direction != Direction.RECEIVE;
        boolean receive = direction != Direction.TRANSMIT;
        if ((transmit && get(TX_CQ) != 0) || (receive && get(RX_CQ) != 0)) {
            return Errno.EINVAL.result();
        }
        if (transmit) {
            set(TX_CQ, cq.address());
            cq.hold();
        }
        if (receive) {
            set(RX_CQ, cq.address());
            cq.hold();
        }
        return cq.endpoints().insert(address());
    }

    @Override
    @Upstream("ofi_ep_bind_av")
    public int bind(AddressVector addresses) {
        UtilAv av = (UtilAv) addresses;
        if (get(AV) != 0) {
            return Errno.EINVAL.result();
        }
        set(AV, av.address());
        av.hold();
        av.epListLock().lock();
        dlist.insertTail(address(), AV_ENTRY, av.endpointList());
        av.epListLock().unlock();
        return 0;
    }

    @Override
    @Upstream("ofi_ep_bind_cntr")
    public int bind(Counter counter, Set<Counter.Event> events) {
        UtilCntr cntr = (UtilCntr) counter;
        if (events.stream().anyMatch(event -> cntr(event) != null)) {
            return Errno.EINVAL.result();
        }
        CNTRS.forEach((event, field) -> {
            if (events.contains(event)) {
                set(field, cntr.address());
                cntr.hold();
            }
        });
        return cntr.endpoints().insert(address());
    }

    /** The counter of these events, if one is bound. */
    public final @Nullable UtilCntr cntr(Counter.Event event) {
        return follow(requireNonNull(CNTRS.get(event)), UtilCntr.class);
    }

    /** The counter of each kind of event that has one. One counter may come several times. */
    public final <T extends UtilCntr> List<T> counters(Class<T> type) {
        List<T> bound = new ArrayList<>(0);
        for (Field field : CNTRS.values()) {
            T cntr = follow(field, type);
            if (cntr != null) {
                bound.add(cntr);
            }
        }
        return bound;
    }

    /** Counts a success, if a counter is bound. {@code ofi_ep_peer_tx_cntr_inc} and its kin come to the same. */
    @Upstream(value = "ofi_ep_cntr_inc", file = "include/ofi_util.h")
    public final void cntrInc(Counter.Event event) {
        UtilCntr cntr = cntr(event);
        if (cntr != null) {
            cntr.increment();
        }
    }

    /** Counts an error, if a counter is bound. */
    public final void cntrIncErr(Counter.Event event) {
        UtilCntr cntr = cntr(event);
        if (cntr != null) {
            cntr.incrementErrors();
        }
    }

    @Upstream("ofi_ep_bind_eq")
    protected final int bindEq(UtilEq eq) {
        UtilEq previous = eq();
        if (previous != null) {
            previous.release();
        }
        set(EQ, eq.address());
        eq.hold();
        return 0;
    }

    /** Leaves the CQs, the counters and the AV, and drops every reference. */
    @Upstream("ofi_endpoint_close")
    protected final void ofiEndpointClose() {
        if (!domain.version().has(UtilFix.TCP_EP_LOCK_DESTROYED)) {
            lock.destroy();
        }
        leave(txCq());
        leave(rxCq());
        leaveCounters();
        UtilAv av = av();
        if (av != null) {
            leave(av);
        }
        releaseEqAndDomain();
    }

    /** A part of {@link #ofiEndpointClose}, for a provider that leaves the CQs by itself. */
    protected final void leaveCounters() {
        for (UtilCntr cntr : counters(UtilCntr.class)) {
            cntr.endpoints().remove(address());
            cntr.release();
        }
    }

    /** Leaves the AV that it is bound to for another. */
    public final int rebind(UtilAv av) {
        leave(boundAv(UtilAv.class));
        set(AV, 0);
        return bind(av);
    }

    /** The end of {@link #ofiEndpointClose}, for a provider that leaves the CQs by itself. */
    protected final void releaseEqAndDomain() {
        UtilVersion version = domain.version();
        UtilEq eq = eq();
        if (eq != null) {
            if (version.has(UtilFix.UTIL_CLOSE_REMOVES_EVENTS)) {
                eq.removeFidEvents(address());
            }
            eq.release();
        }
        boundDomain().release();
        if (version.has(UtilFix.TCP_EP_LOCK_DESTROYED)) {
            lock.destroy();
        }
    }

    private void leave(UtilAv av) {
        av.epListLock().lock();
        dlist.remove(address(), AV_ENTRY);
        av.epListLock().unlock();
        av.release();
    }

    private void leave(@Nullable UtilCq cq) {
        if (cq != null) {
            cq.endpoints().remove(address());
            cq.release();
        }
    }
}
