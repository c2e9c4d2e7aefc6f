package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilCntr;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import org.snakeyaml.engine.v2.events.Event;

/** {@code efa_cntr}. A read of it polls the device queues of its endpoints' CQs. */
@Upstream(file = "prov/efa/src/efa_cntr.c")
public abstract class EfaCntr extends UtilCntr {
    /** How often a wait looks at the counter. */
    private static final int TRIES = 5;

    private static final Struct CNTR = UtilCntr.extend("efa_cntr");
    private static final Field IBV_CQ_POLL_LIST = CNTR.listNode("ibv_cq_poll_list");

    protected final EfaDomain domain;
    private final Efa efa;
    private final PollList pollList;

    protected EfaCntr(EfaDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        this.domain = domain;
        efa = domain.efa;
        dlist.initHead(address, IBV_CQ_POLL_LIST);
        pollList = new PollList(efa, at(IBV_CQ_POLL_LIST), endpoints().lock());
    }

    /** Begins the layout of a struct that starts with an {@code efa_cntr}. */
    public static Struct extend(String name) {
        return after(name, "efa_cntr", CNTR.size());
    }

    /** Makes each counter of the endpoint poll its CQs. Returns false if memory is short. */
    @Upstream(value = "efa_base_ep_insert_cntr_ibv_cq_poll_list", file = "prov/efa/src/efa_base_ep.c")
    public static boolean joinPollLists(EfaBaseEp ep) {
        for (EfaCntr counter : countersOf(ep)) {
            for (EfaCq cq : ep.distinctCqs(EfaCq.class)) {
                if (!counter.pollList.insert(cq)) {
                    return false;
                }
                ep.add(EfaBaseEp.CNTR_POLL_REFS, 1);
                cq.counterJoined();
            }
            counter.endpointEnabled();
        }
        return true;
    }

    /** A CQ leaves the lists only with its last endpoint, and then only those of that endpoint's counters. */
    @Upstream(value = "efa_base_ep_remove_cntr_ibv_cq_poll_list", file = "prov/efa/src/efa_base_ep.c")
    public static void leavePollLists(EfaBaseEp ep) {
        boolean counted = ep.efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS);
        for (EfaCntr counter : countersOf(ep)) {
            for (EfaCq cq : ep.distinctCqs(EfaCq.class)) {
                if (counted ? ep.add(EfaBaseEp.CNTR_POLL_REFS, -1) >= 0 : !cq.isHeld()) {
                    counter.pollList.remove(cq);
                }
            }
        }
    }

    private static List<EfaCntr> countersOf(EfaBaseEp ep) {
        List<EfaCntr> counters = new ArrayList<>(0);
        for (Event event : Event.values()) {
            if (ep.cntr(event) instanceof EfaCntr counter) {
                counters.add(counter);
            }
        }
        return counters;
    }

    protected void endpointEnabled() {}

    /** The lock that a read takes. */
    protected OfiLock readLock() {
        return domain.srxLock;
    }

    /** Gives {@code poll} each CQ on the list. The caller holds the counter's {@code ep_list_lock}. */
    @Upstream("efa_cntr_progress_ibv_cq_poll_list")
    protected final <T extends EfaCq> void progressIbvCqPollList(Class<T> type, Consumer<T> poll) {
        pollList.forEach(type, cq -> {
            OfiLock lock = efa.has(EfaFix.COUNTER_TAKES_CQ_LOCK) ? cq.epListLock() : OfiLock.NONE;
            lock.lock();
            poll.accept(cq);
            lock.unlock();
        });
    }

    @Override
    @Upstream("efa_cntr_read")
    public final long read() {
        readLock().lock();
        long count = super.read();
        readLock().unlock();
        return count;
    }

    @Override
    @Upstream("efa_cntr_readerr")
    public final long readErrors() {
        readLock().lock();
        long errors = super.readErrors();
        readLock().unlock();
        return errors;
    }

    /** It returns 0 when its tries have run out, whatever the count is. */
    @Override
    @Upstream("efa_cntr_wait")
    public final int await(long threshold, Optional<Duration> timeout) {
        OfiLock lock = efa.has(EfaFix.COUNTER_WAIT_UNLOCKED) ? OfiLock.NONE : domain.srxLock;
        boolean keepsTrying =
                efa.has(timeout.isEmpty() ? EfaFix.COUNTER_WAITS_FOR_EVER : EfaFix.COUNTER_WAIT_KEEPS_TIMEOUT);
        lock.lock();
        long errorsBefore = errors();
        Timer timer = timeout.map(sim::timer).orElse(null);
        Loop loop = sim.pollingLoop();
        int result = 0;
        for (int tries = 0; tries < TRIES; tries += keepsTrying ? 0 : 1) {
            loop.lap(tries);
            progressForWait();
            if (threshold <= count()) {
                break;
            }
            if (errorsBefore != errors() || (timer != null && timer.expired())) {
                result = errorsBefore != errors() ? Errno.EAVAIL.result() : Errno.ETIMEDOUT.result();
                break;
            }
            waitTry();
            if (!keepsTrying) {
                sim.sleep(Duration.ofMillis(1L << tries));
            }
        }
        if (timer != null) {
            timer.cancel();
        }
        lock.unlock();
        return result;
    }

    private void progressForWait() {
        if (efa.has(EfaFix.COUNTER_WAIT_LOCKS_PROGRESS) && efa.has(EfaFix.COUNTER_WAIT_UNLOCKED)) {
            read();
        } else {
            progress();
        }
    }

    /** Before {@code ofi_wait} sleeps, it reads the counter through the API. */
    @Upstream(value = "util_wait_fd_try", file = "prov/util/src/util_wait.c")
    private void waitTry() {
        read();
    }

    /** From 2.6.0 it frees the counter even if {@code ofi_cntr_cleanup} refuses. Entries of the poll list stay behind. */
    @Override
    @Upstream("efa_cntr_close")
    public int close() {
        int result = cleanup();
        boolean ignoresRefusal =
                efa.has(EfaFix.COUNTER_CLOSE_NEVER_REFUSES) && !efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING);
        if (result != 0 && !ignoresRefusal) {
            return result;
        }
        heap.free(address());
        return 0;
    }

    protected int cleanup() {
        return ofiCntrCleanup();
    }
}
