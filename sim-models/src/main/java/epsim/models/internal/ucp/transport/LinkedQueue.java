package epsim.models.internal.ucp.transport;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import java.util.function.LongConsumer;

/** {@code ucs_queue_head_t} in a struct. Its elements begin with their link. */
public final class LinkedQueue {
    public static final Field LINK = new Field("ucs_queue_elem_t", "next", 0, Lists.NODE_SIZE);

    private final Lists lists;
    private final long head;

    /** Makes an empty queue of {@code field} in the struct at {@code owner}. */
    LinkedQueue(Heap heap, long owner, Field field) {
        lists = heap.lists();
        head = field.in(owner);
        lists.initHead(owner, field);
    }

    boolean isEmpty() {
        return lists.isEmpty(head);
    }

    long first() {
        return lists.next(head);
    }

    void push(long element) {
        lists.insertTail(element, LINK, head);
    }

    void pushHead(long element) {
        lists.insertAfter(element, LINK, head);
    }

    long pull() {
        long element = first();
        lists.remove(element, LINK);
        return element;
    }

    void purge(LongConsumer callback) {
        while (!isEmpty()) {
            callback.accept(pull());
        }
    }
}
