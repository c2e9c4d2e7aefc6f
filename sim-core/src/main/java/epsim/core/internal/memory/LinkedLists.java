package epsim.core.internal.memory;

import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.SimLoop;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.TraceAction;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** The list operations. Before each one, it looks at the neighbours as a debug build of Linux's lists would. */
public final class LinkedLists implements Lists {
    public static final Field NEXT = new Field("list node", "next", 0, 8);
    private static final Field PREV = new Field("list node", "prev", 8, 8);

    private final CheckedHeap heap;
    private final Store store;
    private final WordTable words;
    private final Invariants invariants;
    private final Scheduler scheduler;

    LinkedLists(CheckedHeap heap, Store store, WordTable words, Scheduler scheduler) {
        this.heap = heap;
        this.store = store;
        this.words = words;
        this.scheduler = scheduler;
        invariants = heap.errors.invariants;
    }

    @Override
    public void initHead(long owner, Field field) {
        long head = field.in(owner);
        store.listener().listChange(TraceAction.ListOperation.INIT, head, field, head);
        link(head, NEXT, head);
        link(head, PREV, head);
    }

    @Override
    public void initNode(long item, Field field) {
        long node = field.in(item);
        if (isOnLiveList(node)) {
            damage("linked node reset", node, field, "resets", "is still linked");
        }
        store.listener().listChange(TraceAction.ListOperation.INIT, node, field, 0);
        link(node, NEXT, node);
        link(node, PREV, node);
    }

    @Override
    public boolean isEmpty(long head) {
        return next(head) == head;
    }

    @Override
    public void insertAfter(long item, Field field, long position) {
        long node = field.in(item);
        if (isOnLiveList(node)) {
            damage("node linked twice", node, field, "links", "is already linked");
        }
        store.listener().listChange(TraceAction.ListOperation.INSERT, node, field, position);
        link(node, NEXT, next(position));
        link(node, PREV, position);
        link(next(position), PREV, node);
        link(position, NEXT, node);
        Region region = heap.regionAt(node);
        if (region != null) {
            if (region.nodes == null) {
                region.nodes = new TreeMap<>();
            }
            region.nodes.put(node, field);
        }
    }

    @Override
    public void remove(long item, Field field) {
        long node = field.in(item);
        store.listener().listChange(TraceAction.ListOperation.REMOVE, node, field, 0);
        if (!neighboursPointAt(node) && !MemoryErrors.isNull(node)) {
            damage("unlinked node unlinked", node, field, "unlinks", "is not linked");
        }
        link(previous(node), NEXT, next(node));
        link(next(node), PREV, previous(node));
    }

    @Override
    public long next(long node) {
        return heap.read(node, NEXT);
    }

    @Override
    public long previous(long node) {
        return heap.read(node, PREV);
    }

    @Override
    public void walk(long head, Field field, LongPredicate body) {
        long node = next(head);
        if (node != head) {
            SimLoop loop = newWalk();
            do {
                loop.lap(node);
            } while (body.test(field.containerOf(node)) && (node = next(node)) != head);
            loop.end();
        }
    }

    @Override
    public void walkSafe(long head, Field field, LongPredicate body) {
        long node = next(head);
        long following = next(node);
        if (node != head) {
            SimLoop loop = newWalk();
            do {
                loop.lap(node);
                if (!body.test(field.containerOf(node))) {
                    break;
                }
                node = following;
                following = next(node);
            } while (node != head);
            loop.end();
        }
    }

    /** Called as {@code freed}, which is the region or its block, goes away. */
    void noteNodesLeftLinked(Region region, Region freed) {
        if (region.nodes == null) {
            return;
        }
        for (Map.Entry<Long, Field> entry : region.nodes.entrySet()) {
            long node = entry.getKey();
            if (isOnLiveList(node)) {
                region.freedWhileLinked = invariants.describe(
                        "linked node freed",
                        subject(entry.getValue()),
                        () -> "frees " + freed.name() + " while " + phrase(node, entry.getValue(), "is still linked"));
                store.listener().suspected(region.freedWhileLinked, node);
                return;
            }
        }
    }

    private SimLoop newWalk() {
        return new SimLoop(scheduler, SimLoop.Kind.WALK, "");
    }

    private void link(long node, Field pointer, long target) {
        heap.write(node, pointer, target);
        store.listener().linked(node, pointer.offset() == 0, target);
    }

    private boolean neighboursPointAt(long node) {
        return words.peek(PREV.in(words.peek(NEXT.in(node)))) == node
                && words.peek(NEXT.in(words.peek(PREV.in(node)))) == node;
    }

    private boolean isOnLiveList(long node) {
        long next = words.peek(NEXT.in(node));
        return next != 0
                && next != node
                && neighboursPointAt(node)
                && isLive(next)
                && isLive(words.peek(PREV.in(node)));
    }

    private boolean isLive(long node) {
        Region region = heap.regionAt(node);
        return region != null && region.usable;
    }

    private void damage(String rule, long node, Field field, String verb, String state) {
        invariants.damage(rule, subject(field), node, () -> verb + " " + phrase(node, field, "but it " + state));
    }

    private String phrase(long node, Field field, String state) {
        Optional<String> list = store.listener().listOf(node);
        return heap.describe(node) + " (" + field.name()
                + list.map(name -> ", of " + name).orElse("") + ") " + state;
    }

    private static String subject(Field field) {
        return field.struct() + "." + field.name();
    }
}
