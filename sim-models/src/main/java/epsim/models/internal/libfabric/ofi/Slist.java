package epsim.models.internal.libfabric.ofi;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;

/** A singly linked queue, embedded in a struct, of items that are linked through one field. */
@Upstream(file = "include/ofi_list.h")
public final class Slist extends Pointer {
    /** The size of the field that holds a list. A node has 8 bytes, and a zeroed list is empty. */
    public static final int SIZE = 16;

    private static final Struct SLIST = Struct.named("slist");
    private static final Field HEAD = SLIST.field("head");
    private static final Field TAIL = SLIST.field("tail");

    private final Sim sim;
    private final Field next;

    public Slist(Sim sim, long address, Field next) {
        super(sim.heap(), address);
        this.sim = sim;
        this.next = next;
    }

    public boolean isEmpty() {
        return first() == 0;
    }

    /** The first item, or NULL. */
    public long first() {
        return get(HEAD);
    }

    @Upstream("slist_insert_head")
    public void insertHead(long item) {
        long first = first();
        if (first == 0) {
            set(TAIL, item);
        }
        heap.write(item, next, first);
        set(HEAD, item);
    }

    @Upstream("slist_insert_tail")
    public void insertTail(long item) {
        if (isEmpty()) {
            set(HEAD, item);
        } else {
            heap.write(get(TAIL), next, item);
        }
        heap.write(item, next, 0);
        set(TAIL, item);
    }

    /** Unlinks and returns the first item, or NULL. */
    @CanIgnoreReturnValue
    @Upstream("slist_remove_head")
    public long removeHead() {
        long item = first();
        if (item == get(TAIL)) {
            set(HEAD, 0);
            set(TAIL, 0);
        } else {
            set(HEAD, heap.read(item, next));
        }
        return item;
    }

    /** The first item that matches, or NULL. */
    @Upstream("slist_find_first_match")
    public long findFirstMatch(LongPredicate match) {
        return search(match, false);
    }

    /** Unlinks and returns the first item that matches, or NULL. */
    @CanIgnoreReturnValue
    @Upstream("slist_remove_first_match")
    public long removeFirstMatch(LongPredicate match) {
        return search(match, true);
    }

    public void forEach(LongConsumer action) {
        search(
                item -> {
                    action.accept(item);
                    return false;
                },
                false);
    }

    private long search(LongPredicate match, boolean unlink) {
        long item = first();
        if (item == 0) {
            return 0;
        }
        Loop loop = sim.loop();
        for (long previous = 0; item != 0; previous = item, item = heap.read(item, next)) {
            loop.lap(item);
            if (match.test(item)) {
                if (unlink) {
                    remove(item, previous);
                }
                return item;
            }
        }
        return 0;
    }

    private void remove(long item, long previous) {
        long following = heap.read(item, next);
        if (previous == 0) {
            set(HEAD, following);
        } else {
            heap.write(previous, next, following);
        }
        if (following == 0) {
            set(TAIL, previous);
        }
    }
}
