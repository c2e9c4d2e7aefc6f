package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.Loop;
import epsim.core.Sim;
import java.util.function.LongConsumer;

/** {@code ucs_queue_head_t} in a struct. Its elements begin with their link. */
public final class LinkedQueue {
    public static final Field LINK = new Field("ucs_queue_elem_t", "next", 0, Lists.NODE_SIZE);

    private final Sim sim;
    private final Lists lists;
    private final long head;

    /** Makes an empty queue of {@code field} in the struct at {@code owner}. */
    LinkedQueue(Sim sim, long owner, Field field) {
        this.sim = sim;
        lists = sim.heap().lists();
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
        Loop loop = sim.loop();
        while (!isEmpty()) {
            loop.lap();
            callback.accept(pull());
        }
    }
}
