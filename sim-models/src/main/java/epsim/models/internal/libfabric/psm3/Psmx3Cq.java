package epsim.models.internal.libfabric.psm3;

import epsim.core.Channel;
import epsim.core.Mutex;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;

/** {@code psmx3_fid_cq}. Only the result of an entry is kept: 0 or a negative error. */
@Upstream(file = "prov/psm3/src/psmx3_cq.c")
final class Psmx3Cq extends Pointer implements Fid {
    private static final long SIZE = 256;

    private final Mutex lock;
    private final Channel<TrxCtxt> pollList;
    private final Channel<Integer> events;

    Psmx3Cq(Sim sim, String name) {
        super(sim.heap(), sim.heap().calloc(SIZE, name));
        lock = sim.spinlock(name + ".lock", address());
        pollList = sim.channel();
        events = sim.channel();
        heap.attach(address(), this);
    }

    @Upstream(value = "psmx3_add_poll_ctxt", file = Psmx3Ep.FILE)
    void addPollCtxt(TrxCtxt context) {
        if (!pollList.snapshot().contains(context)) {
            context.retain();
            pollList.add(context);
        }
    }

    @Upstream("psmx3_cq_enqueue_event")
    void enqueueEvent(int result) {
        lock.lock();
        events.add(result);
        lock.unlock();
    }

    /** Returns the next entry's result, or {@code -FI_EAGAIN}. It includes the {@code fi_cq_readerr} of an error. */
    @Upstream("psmx3_cq_readfrom")
    int readfrom() {
        heap.readRange(address(), Long.BYTES);
        if (events.isEmpty()) {
            for (TrxCtxt context : pollList.snapshot()) {
                if (context.isActive() && pollMq(context)) {
                    return 0;
                }
            }
        }
        if (events.isEmpty()) {
            return Errno.EAGAIN.result();
        }
        lock.lock();
        Integer result = events.poll();
        lock.unlock();
        return result == null ? Errno.EAGAIN.result() : result;
    }

    @Upstream("psmx3_cq_poll_mq")
    private boolean pollMq(TrxCtxt context) {
        return context.queue().ipeekDequeueMulti(this::mqStatusCopy);
    }

    /**
     * All that a completion needs is read back from the caller's context. Returns true if the completion is for this CQ,
     * and so goes straight to the reader's buffer.
     */
    @Upstream("psmx3_mq_status_copy")
    private boolean mqStatusCopy(long address) {
        FiContext context = new FiContext(heap, address);
        long type = context.get(FiContext.TYPE);
        long endpoint = context.get(FiContext.EP);
        if (type != FiContext.TSEND && type != FiContext.TRECV) {
            return false;
        }
        long target = heap.read(endpoint, type == FiContext.TSEND ? Psmx3Ep.SEND_CQ : Psmx3Ep.RECV_CQ);
        if (target != address()) {
            heap.attached(target, Psmx3Cq.class).enqueueEvent(0);
        }
        return target == address();
    }

    /** psm3 does not refuse to close a CQ that an open endpoint is bound to. */
    @Override
    @Upstream("psmx3_cq_close")
    public int close() {
        heap.readRange(address(), Long.BYTES);
        for (TrxCtxt context = pollList.poll(); context != null; context = pollList.poll()) {
            context.release();
        }
        lock.destroy();
        heap.free(address());
        return 0;
    }
}
