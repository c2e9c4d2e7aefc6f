package epsim.core;

import java.util.function.LongPredicate;

/**
 * Intrusive, circular, doubly linked lists with a head node. The operations are as unchecked as their C originals and
 * touch memory in the order of libfabric's {@code dlist}; beside that, the engine notes when one breaks an invariant.
 * They are no frames of a stack: wrap them in {@link Upstream} methods to give them upstream's names.
 *
 * <p>{@code field} is the node's field in its struct, and {@code head} is the address of the head node.
 */
public interface Lists {
    int NODE_SIZE = 16;

    /** Makes an empty list of the head {@code field} in the struct at {@code owner}. */
    void initHead(long owner, Field field);

    /** Points a node at itself. */
    void initNode(long item, Field field);

    boolean isEmpty(long head);

    /** Links {@code item} behind the node at {@code position}; behind the head, it becomes the first. */
    void insertAfter(long item, Field field, long position);

    /** Links {@code item} behind the node that the head's {@code prev} points to. */
    default void insertTail(long item, Field field, long head) {
        insertAfter(item, field, previous(head));
    }

    /** Links the node's neighbours to each other. The node keeps pointing at them. */
    void remove(long item, Field field);

    long next(long node);

    long previous(long node);

    /** Visits each item until {@code body} returns false, reading {@code next} after the body. It is a {@link Loop}. */
    void walk(long head, Field field, LongPredicate body);

    /** As {@link #walk}, but reads {@code next} before the body, which may therefore free the item. */
    void walkSafe(long head, Field field, LongPredicate body);
}
