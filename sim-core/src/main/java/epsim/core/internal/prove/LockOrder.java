package epsim.core.internal.prove;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which locks threads have asked for while they held others. A thread that goes from one lock to the next without a
 * switch could hide a deadlock, but only one among locks that lie on a cycle of this order. Workers share it.
 */
final class LockOrder {
    private final MutableGraph<Long> order =
            GraphBuilder.directed().allowsSelfLoops(true).build();
    private final Set<Long> onCycles = new LinkedHashSet<>();

    synchronized void add(List<Long> held, long wanted) {
        for (long outer : held) {
            if (order.putEdge(outer, wanted)) {
                Set<Long> inner = Graphs.reachableNodes(order, wanted);
                Graphs.reachableNodes(Graphs.transpose(order), outer).stream()
                        .filter(inner::contains)
                        .forEach(onCycles::add);
            }
        }
    }

    synchronized Set<Long> locksOnCycles() {
        return Set.copyOf(onCycles);
    }
}
