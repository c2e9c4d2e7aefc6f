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
final class Cq extends Pointer implements Fid {
    private static final long SIZE = 256;

    private final Mutex lock;
    private final Channel<TransferContext> polled;
    private final Channel<Integer> events;

    Cq(Sim sim, String name) {
        super(sim.heap(), sim.heap().calloc(SIZE, name));
        lock = sim.spinlock(name + ".lock", address());
        polled = sim.channel();
        events = sim.channel();
        heap.attach(address(), this);
    }

    @Upstream(value = "psmx3_add_poll_ctxt", file = Ep.FILE)
    void poll(TransferContext context) {
        if (!polled.snapshot().contains(context)) {
            context.retain();
            polled.add(context);
        }
    }

    @Upstream("psmx3_cq_enqueue_event")
    void enqueue(int result) {
        lock.lock();
        events.add(result);
        lock.unlock();
    }

    /** Returns the next entry's result, or {@code -FI_EAGAIN}. It includes the {@code fi_cq_readerr} of an error. */
    @Upstream("psmx3_cq_readfrom")
    int read() {
        heap.readRange(address(), Long.BYTES);
        if (events.isEmpty()) {
            for (TransferContext context : polled.snapshot()) {
                if (context.isActive()) {
                    pollQueue(context);
                }
            }
        }
        lock.lock();
        Integer result = events.poll();
        lock.unlock();
        return result == null ? Errno.EAGAIN.result() : result;
    }

    @Upstream("psmx3_cq_poll_mq")
    private void pollQueue(TransferContext context) {
        context.queue().dequeue(this::copyStatus);
    }

    /** All that a completion needs is read back from the caller's context. */
    @Upstream("psmx3_mq_status_copy")
    private void copyStatus(long address) {
        Context context = new Context(heap, address);
        long type = context.get(Context.TYPE);
        long endpoint = context.get(Context.ENDPOINT);
        if (type == Context.TAGGED_SEND || type == Context.TAGGED_RECEIVE) {
            long target = heap.read(endpoint, type == Context.TAGGED_SEND ? Ep.SEND_CQ : Ep.RECEIVE_CQ);
            heap.attached(target, Cq.class).enqueue(0);
        }
    }

    /** psm3 does not refuse to close a CQ that an open endpoint is bound to. */
    @Override
    @Upstream("psmx3_cq_close")
    public int close() {
        heap.readRange(address(), Long.BYTES);
        for (TransferContext context = polled.poll(); context != null; context = polled.poll()) {
            context.release();
        }
        lock.destroy();
        heap.free(address());
        return 0;
    }
}
