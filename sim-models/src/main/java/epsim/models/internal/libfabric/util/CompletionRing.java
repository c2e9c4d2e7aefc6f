package epsim.models.internal.libfabric.util;

import com.google.common.math.LongMath;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Slist;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A CQ's {@code cirq}, and the {@code aux_queue} that holds its errors and what overflows. The caller locks. */
final class CompletionRing {
    /** {@code UTIL_DEF_CQ_SIZE}. */
    private static final int DEFAULT_CAPACITY = 1024;

    private static final int MULTI_RECEIVE_GOES_ON = 1;
    private static final int AUX = 2;

    private static final Struct CIRQ = Struct.named("util_comp_cirq");
    private static final Field RCNT = CIRQ.field("rcnt");
    private static final Field WCNT = CIRQ.field("wcnt");

    private static final Struct ENTRY = Struct.named("fi_cq_entry");
    private static final Field CONTEXT = ENTRY.field("op_context");
    private static final Field FLAGS = ENTRY.field("flags");
    private static final Field LEN = ENTRY.field("len");
    private static final Field ERR = ENTRY.field("err");
    private static final Field SLOT = ENTRY.field("cq_slot");
    private static final Field LIST_ENTRY = ENTRY.field("list_entry");

    private final Heap heap;
    private final long cq;
    private final Field ring;
    private final Slist auxQueue;
    private final long capacity;
    private final boolean freesOverflow;

    /** {@code size} is rounded up to a power of two, and 0 stands for the default. */
    CompletionRing(Sim sim, long cq, Field ring, Field auxQueue, int size, UtilVersion version) {
        freesOverflow = !version.has(UtilFix.UTIL_CQ_AUX_QUEUE) || version.has(UtilFix.UTIL_CQ_OVERFLOW_LEAK);
        capacity = size == 0 ? DEFAULT_CAPACITY : LongMath.ceilingPowerOfTwo(size);
        heap = sim.heap();
        this.cq = cq;
        this.ring = ring;
        this.auxQueue = new Slist(sim, auxQueue.in(cq), LIST_ENTRY);
    }

    long capacity() {
        return capacity;
    }

    /** The size of the block that holds the ring. */
    long bytes() {
        return CIRQ.size() + capacity * ENTRY.size();
    }

    long freeCount() {
        return capacity - used(heap.read(cq, ring));
    }

    boolean isEmpty() {
        return used(heap.read(cq, ring)) == 0;
    }

    void add(Completion completion) {
        long cirq = heap.read(cq, ring);
        long free = capacity - used(cirq);
        if (completion.error().isEmpty() && free > 1) {
            store(slot(cirq, heap.add(cirq, WCNT, 1) - 1), completion);
            return;
        }
        long entry = heap.calloc(ENTRY.size(), "util_cq_aux_entry");
        store(entry, completion);
        heap.write(entry, ERR, completion.error().map(Errno::number).orElse(0));
        long tail = slot(cirq, heap.add(cirq, WCNT, free > 0 ? 1 : 0) - 1);
        heap.write(tail, FLAGS, AUX);
        heap.write(entry, SLOT, tail);
        auxQueue.insertTail(entry);
    }

    /** Takes the oldest entry if there is one, and it is an error or not as {@code error} says. */
    @Nullable
    Completion take(boolean error) {
        long cirq = heap.read(cq, ring);
        if (used(cirq) == 0) {
            return null;
        }
        long head = slot(cirq, heap.read(cirq, RCNT));
        if (heap.read(head, FLAGS) != AUX) {
            if (error) {
                return null;
            }
            heap.add(cirq, RCNT, 1);
            return load(head, 0);
        }
        long entry = auxQueue.first();
        long errno = heap.read(entry, ERR);
        if ((errno != 0) != error) {
            return null;
        }
        Completion completion = load(entry, errno);
        auxQueue.removeHead();
        if (error || freesOverflow) {
            heap.free(entry);
        }
        if (auxQueue.isEmpty() || heap.read(auxQueue.first(), SLOT) != head) {
            heap.add(cirq, RCNT, 1);
        }
        return completion;
    }

    void freeAuxEntries() {
        while (!auxQueue.isEmpty()) {
            heap.free(auxQueue.removeHead());
        }
    }

    private long used(long cirq) {
        return heap.read(cirq, WCNT) - heap.read(cirq, RCNT);
    }

    private long slot(long cirq, long count) {
        return cirq + CIRQ.size() + Math.floorMod(count, capacity) * ENTRY.size();
    }

    private void store(long entry, Completion completion) {
        heap.write(entry, CONTEXT, completion.context());
        heap.write(entry, LEN, completion.length());
        heap.write(entry, FLAGS, completion.more() ? MULTI_RECEIVE_GOES_ON : 0);
    }

    private Completion load(long entry, long errno) {
        return new Completion(
                heap.read(entry, CONTEXT),
                heap.read(entry, LEN),
                errno == 0 ? Optional.empty() : Optional.of(Errno.of(errno)),
                heap.read(entry, FLAGS) == MULTI_RECEIVE_GOES_ON);
    }
}
