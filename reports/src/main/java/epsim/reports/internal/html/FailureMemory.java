package epsim.reports.internal.html;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.reports.internal.story.Evidence;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Picks the actions that the drawing needs for the lists and pools of a failure, and for no others. */
final class FailureMemory implements Predicate<TraceAction> {
    /** The heads of the failure's lists, and every node that was ever on one. */
    private final Set<Long> nodes = new HashSet<>();

    /** The blocks that hold such a node, or other memory of the failure. */
    private final RangeSet<Long> blocks = TreeRangeSet.create();

    FailureMemory(List<Trace.Entry> entries, Evidence evidence) {
        Set<Long> heads = Set.copyOf(evidence.heads());
        nodes.addAll(heads);
        nodes.addAll(evidence.nodes());
        for (Trace.Entry entry : entries) {
            if (entry.action() instanceof TraceAction.ListChange change
                    && change.list()
                            .filter(head -> heads.contains(head.address()))
                            .isPresent()) {
                nodes.add(change.node().address());
            }
        }
        NavigableSet<Long> addresses = new TreeSet<>(nodes);
        addresses.addAll(evidence.memory());
        for (Trace.Entry entry : entries) {
            if (entry.action() instanceof TraceAction.Allocated allocated) {
                Range<Long> extent = extent(allocated.region());
                if (!addresses
                        .subSet(extent.lowerEndpoint(), extent.upperEndpoint())
                        .isEmpty()) {
                    blocks.add(extent);
                }
            }
        }
    }

    @Override
    public boolean test(TraceAction action) {
        if (action instanceof TraceAction.Allocated allocated) {
            return blocks.intersects(extent(allocated.region()));
        } else if (action instanceof TraceAction.Freed freed) {
            return blocks.intersects(extent(freed.region()));
        } else if (action instanceof TraceAction.Renamed renamed) {
            return blocks.intersects(extent(renamed.region()));
        } else if (action instanceof TraceAction.Linked write) {
            return nodes.contains(write.node().address());
        }
        return action instanceof TraceAction.ListChange change
                && nodes.contains(change.node().address());
    }

    private static Range<Long> extent(TraceAction.Region region) {
        return Range.closedOpen(region.address(), region.address() + Math.max(1, region.size()));
    }
}
