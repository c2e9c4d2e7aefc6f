package epsim.models.internal.libfabric.ofi;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Upstream;
import java.util.function.LongPredicate;

/**
 * The {@code dlist_*} functions. {@code head} is the address of a head node, {@code field} a node's place in its item.
 */
@Upstream(file = "include/ofi_list.h")
public final class Dlist {
    private final Lists lists;

    public Dlist(Heap heap) {
        lists = heap.lists();
    }

    /** Makes an empty list of the head {@code field} in the struct at {@code owner}. */
    @Upstream("dlist_init")
    public void initHead(long owner, Field field) {
        lists.initHead(owner, field);
    }

    @Upstream("dlist_init")
    public void initNode(long item, Field field) {
        lists.initNode(item, field);
    }

    /** Also tells whether a node that is kept self-linked is on no list. */
    @Upstream("dlist_empty")
    public boolean isEmpty(long head) {
        return lists.isEmpty(head);
    }

    @Upstream("dlist_insert_tail")
    public void insertTail(long item, Field field, long head) {
        lists.insertTail(item, field, head);
    }

    @Upstream("dlist_remove")
    public void remove(long item, Field field) {
        lists.remove(item, field);
    }

    @Upstream("dlist_remove_init")
    public void removeInit(long item, Field field) {
        remove(item, field);
        initNode(item, field);
    }

    /** The first item of a list that is not empty. */
    public long first(long head, Field field) {
        return field.containerOf(lists.next(head));
    }

    /** Unlinks and returns the first item of a list that is not empty. */
    public long popFront(long head, Field field) {
        long item = first(head, field);
        remove(item, field);
        return item;
    }

    /** The first item that matches, or NULL. */
    @Upstream("dlist_find_first_match")
    public long findFirstMatch(long head, Field field, LongPredicate match) {
        long[] found = {0};
        lists.walk(head, field, item -> {
            found[0] = match.test(item) ? item : 0;
            return found[0] == 0;
        });
        return found[0];
    }

    /** {@code dlist_foreach_container}, until {@code body} returns false. As a macro, it is no frame. */
    public void forEach(long head, Field field, LongPredicate body) {
        lists.walk(head, field, body);
    }

    /** {@code dlist_foreach_container_safe}, until {@code body} returns false. */
    public void forEachSafe(long head, Field field, LongPredicate body) {
        lists.walkSafe(head, field, body);
    }
}
