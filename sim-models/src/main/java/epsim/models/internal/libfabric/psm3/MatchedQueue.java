package epsim.models.internal.libfabric.psm3;

import static java.util.Objects.requireNonNull;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Pool;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import java.util.function.LongPredicate;

/** PSM's matched queue. Messages are small and eager, and are matched only while the application makes progress. */
@Upstream(file = "prov/psm3/psm3/psm_mq.c")
final class MatchedQueue {
    static final long MESSAGE_SIZE = 64;

    private static final int REQUESTS_PER_CHUNK = 32;

    private static final Struct REQUEST = Struct.named("psm2_mq_req");
    private static final Field TAG = REQUEST.field("tag");
    private static final Field BUF = REQUEST.field("buf");
    private static final Field CONTEXT = REQUEST.field("context");

    private record Stream(long queue, boolean inbound) {}

    private final Sim sim;
    private final Heap heap;
    private final long address;
    private final Mutex progressLock;
    private final Pool requests;
    private final Channel<Long> chunks;

    /** The tags of messages that the NIC has and PSM has not looked at. */
    private final Channel<Long> arrived;

    private final Channel<Long> inFlight;
    private final Channel<Long> sending;
    private final Channel<Long> expected;
    private final Channel<Long> unexpected;
    private final Channel<Long> completed;

    MatchedQueue(Sim sim, String name) {
        this.sim = sim;
        heap = sim.heap();
        address = heap.calloc(256, name + ".mq");
        progressLock = sim.spinlock(name + ".progress_lock", address);
        requests = heap.pool(name + ".req", REQUEST.size());
        chunks = sim.channel();
        arrived = sim.channel();
        inFlight = sim.channel();
        sending = sim.channel();
        expected = sim.channel();
        unexpected = sim.channel();
        completed = sim.channel();
        grow();
    }

    Mutex progressLock() {
        return progressLock;
    }

    /** The remote process sends a message. Messages arrive in order. */
    void remoteSends(long tag) {
        inFlight.add(tag);
        sim.postSymmetric(
                new Stream(address, true),
                () -> "a message arrives",
                () -> arrived.add(requireNonNull(inFlight.poll())));
    }

    /** Whether a probe for this tag could find more than the last one did. */
    boolean mayHave(long tag) {
        return !arrived.isEmpty() || find(unexpected, tag) != 0;
    }

    @Upstream("psm3_mq_isend2")
    long isend2(long tag, long buffer, long context) {
        progressLock.lock();
        long request = newRequest(tag, buffer, context);
        heap.readRange(buffer, MESSAGE_SIZE);
        sending.add(request);
        sim.postSymmetric(
                new Stream(address, false),
                () -> "a send completes",
                () -> completed.add(requireNonNull(sending.poll())));
        progressLock.unlock();
        return request;
    }

    @Upstream("psm3_mq_irecv2")
    long irecv2(long tag, long buffer, long context) {
        progressLock.lock();
        long request = take(unexpected, tag);
        if (request == 0) {
            request = newRequest(tag, buffer, context);
            expected.add(request);
        } else {
            complete(request, buffer, context);
        }
        progressLock.unlock();
        return request;
    }

    /** Returns the request of an unexpected message, or NULL. {@code remove} makes it {@code psm3_mq_improbe2}. */
    @Upstream("psm3_mq_iprobe2")
    long iprobe2(long tag, boolean remove) {
        progressLock.lock();
        matchArrivals();
        long request = remove ? take(unexpected, tag) : find(unexpected, tag);
        progressLock.unlock();
        return request;
    }

    @Upstream("psm3_mq_imrecv")
    void imrecv(long request, long buffer, long context) {
        progressLock.lock();
        complete(request, buffer, context);
        progressLock.unlock();
    }

    /** A receive of no bytes into a claimed message, and the wait that frees its request. */
    @Upstream("psm3_mq_wait2")
    void wait2(long request) {
        progressLock.lock();
        heap.write(request, BUF, 0);
        requests.release(request);
        progressLock.unlock();
    }

    /** Hands the context of at most one finished request to {@code statusCopy}, and returns what that returns. */
    @Upstream("psm3_mq_ipeek_dequeue_multi")
    boolean ipeekDequeueMulti(LongPredicate statusCopy) {
        progressLock.lock();
        if (completed.isEmpty()) {
            matchArrivals();
        }
        Long request = completed.poll();
        progressLock.unlock();
        if (request == null) {
            return false;
        }
        boolean copied = statusCopy.test(heap.read(request, CONTEXT));
        progressLock.lock();
        requests.release(request);
        progressLock.unlock();
        return copied;
    }

    @Upstream("psm3_mq_free")
    void free() {
        progressLock.destroy();
        for (Long chunk = chunks.poll(); chunk != null; chunk = chunks.poll()) {
            Psm.free(heap, chunk);
        }
        Psm.free(heap, address);
    }

    private void matchArrivals() {
        for (Long tag = arrived.poll(); tag != null; tag = arrived.poll()) {
            long request = take(expected, tag);
            if (request == 0) {
                unexpected.add(newRequest(tag, 0, 0));
            } else {
                complete(request, heap.read(request, BUF), heap.read(request, CONTEXT));
            }
        }
    }

    private void complete(long request, long buffer, long context) {
        heap.write(request, CONTEXT, context);
        heap.fill(buffer, MESSAGE_SIZE, 1);
        completed.add(request);
    }

    private long take(Channel<Long> queue, long tag) {
        long request = find(queue, tag);
        if (request != 0) {
            queue.removeIf(queued -> queued == request);
        }
        return request;
    }

    private long find(Channel<Long> queue, long tag) {
        for (long request : queue.snapshot()) {
            if (heap.read(request, TAG) == tag) {
                return request;
            }
        }
        return 0;
    }

    private long newRequest(long tag, long buffer, long context) {
        if (!requests.hasFreeSlot()) {
            grow();
        }
        long request = requests.take();
        heap.write(request, TAG, tag);
        heap.write(request, BUF, buffer);
        heap.write(request, CONTEXT, context);
        return request;
    }

    private void grow() {
        long chunk = heap.malloc(REQUESTS_PER_CHUNK * REQUEST.size(), "request pool");
        chunks.add(chunk);
        requests.addRegion(chunk, REQUESTS_PER_CHUNK);
    }
}
