package example;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;

/** A completion queue that progresses the endpoints on its list. */
@Upstream(file = "src/toy.c")
final class Toy {
    private static final Struct CQ = Struct.named("toy_cq");
    private static final Field ENDPOINTS = CQ.listNode("ep_list");
    private static final Struct EP = Struct.named("toy_ep");
    private static final Field ENTRY = EP.listNode("entry");
    private static final Field PENDING = EP.field("pending");

    private final Sim sim;
    private final Heap heap;
    private final boolean closeTakesLock;
    private final long cq;
    private final Mutex lock;

    Toy(Sim sim, boolean closeTakesLock) {
        this.sim = sim;
        this.closeTakesLock = closeTakesLock;
        heap = sim.heap();
        cq = heap.global(CQ.size(), "cq");
        lock = sim.mutex("cq.lock");
        heap.lists().initHead(cq, ENDPOINTS);
    }

    @Upstream("toy_ep_open")
    long open(String name) {
        long ep = heap.calloc(EP.size(), name);
        lock.lock();
        heap.lists().insertTail(ep, ENTRY, ENDPOINTS.in(cq));
        lock.unlock();
        return ep;
    }

    @Upstream("toy_cq_read")
    void read() {
        lock.lock();
        heap.lists().walk(ENDPOINTS.in(cq), ENTRY, ep -> {
            sim.preempt(); // The real code asks the device here.
            heap.write(ep, PENDING, 0);
            return true;
        });
        lock.unlock();
    }

    @Upstream("toy_ep_close")
    void close(long ep) {
        if (closeTakesLock) {
            lock.lock();
        }
        heap.lists().remove(ep, ENTRY);
        if (closeTakesLock) {
            lock.unlock();
        }
        heap.free(ep);
    }
}
