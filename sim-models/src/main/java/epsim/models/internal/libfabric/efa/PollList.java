package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.function.Consumer;

/** An {@code ibv_cq_poll_list}: the CQs whose device queues a read of a CQ or of a counter polls. */
@Upstream(file = "prov/efa/src/efa_cq.h")
record PollList(Efa efa, long head, OfiLock lock) {
    private static final Struct ITEM = Struct.named("efa_ibv_cq_poll_list_entry");
    private static final Field ENTRY = ITEM.listNode("entry");
    private static final Field CQ = ITEM.field("cq");
    private static final Field REF = ITEM.field("ref");

    /** Returns false if memory is short. */
    @Upstream("efa_ibv_cq_poll_list_insert")
    boolean insert(EfaCq cq) {
        Heap heap = efa.heap;
        lock.lock();
        long item = find(cq);
        if (item == 0) {
            item = heap.tryCalloc(ITEM.size(), "efa_ibv_cq_poll_list_entry", "efa_ibv_cq_poll_list_insert");
            if (item != 0) {
                heap.write(item, CQ, cq.address());
                efa.dlist.insertTail(item, ENTRY, head);
            }
        }
        if (item != 0 && efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS)) {
            heap.add(item, REF, 1);
        }
        lock.unlock();
        return item != 0;
    }

    @Upstream("efa_ibv_cq_poll_list_remove")
    void remove(EfaCq cq) {
        lock.lock();
        long item = find(cq);
        boolean goes = item != 0 && (!efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS) || efa.heap.add(item, REF, -1) == 0);
        if (goes) {
            efa.dlist.remove(item, ENTRY);
        }
        lock.unlock();
        if (goes) {
            efa.heap.free(item);
        }
    }

    /** The caller holds the lock. */
    <T extends EfaCq> void forEach(Class<T> type, Consumer<T> body) {
        efa.dlist.forEach(head, ENTRY, item -> {
            body.accept(efa.heap.attached(efa.heap.read(item, CQ), type));
            return true;
        });
    }

    private long find(EfaCq cq) {
        return efa.dlist.findFirstMatch(head, ENTRY, item -> efa.heap.read(item, CQ) == cq.address());
    }
}
