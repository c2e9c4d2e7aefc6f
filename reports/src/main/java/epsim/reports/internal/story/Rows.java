package epsim.reports.internal.story;

import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.reports.internal.story.Row.Weight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a trace into rows, and weighs each by its part in the failure. */
public final class Rows {
    private final Evidence evidence;
    private final Wording wording;
    private final List<String> names;
    private final int failure;
    private final List<Row> rows = new ArrayList<>();

    /** For each actor, the row of the call or event that it is in. */
    private final Map<String, Integer> calls = new HashMap<>();

    /** For each thread, the row of the forced switch in its present call that let an essential row in. */
    private final Map<String, Integer> overtaken = new HashMap<>();

    /** For each thread that is switched out now, the row that says so. */
    private final Map<String, Integer> switchedOut = new HashMap<>();

    private Rows(Evidence evidence) {
        this.evidence = evidence;
        wording = new Wording(evidence);
        names = evidence.names();
        failure = evidence.landmarks().getOrDefault(Evidence.Landmark.FAILURE, Integer.MAX_VALUE);
    }

    /** A row for every entry that has words, in the order of the trace. */
    public static List<Row> of(Evidence evidence) {
        Rows builder = new Rows(evidence);
        for (int index = 0; index < evidence.entries.size(); index++) {
            builder.add(index);
        }
        return List.copyOf(builder.rows);
    }

    private void add(int index) {
        Trace.Entry entry = evidence.entries.get(index);
        Optional<String> text = wording.of(index);
        if (text.isEmpty()) {
            return;
        }
        String actor = entry.actor();
        TraceAction action = entry.action();
        boolean opens = action instanceof TraceAction.Call || action instanceof TraceAction.Event;
        boolean isOwnEvent = action instanceof TraceAction.Fault && actor.equals(Trace.DEVICE);
        if (opens || isOwnEvent || action instanceof TraceAction.Spawned || action instanceof TraceAction.Ended) {
            calls.remove(actor);
            overtaken.remove(actor);
        }
        Weight weight = weigh(index, text.get());
        rows.add(new Row(index, entry.step(), actor, text.get(), calls.containsKey(actor), weight));
        switchedOut.remove(actor);
        if (opens || isOwnEvent) {
            calls.put(actor, rows.size() - 1);
        } else if (action instanceof TraceAction.Preempted) {
            switchedOut.put(actor, rows.size() - 1);
        }
        raise(calls.get(actor), weight);
        // An allocation only introduces an object; no ordering turns on it.
        if (evidence.bearsOnFailure(index) && !(action instanceof TraceAction.Allocated)) {
            raise(overtaken.remove(actor), Weight.ESSENTIAL);
            switchedOut.forEach((thread, position) -> overtake(thread, position, index == failure));
        }
    }

    /**
     * A switch matters if the call that it interrupts has a part in the failure, before it or after. A call that the
     * failure finds half done may have one too.
     */
    private void overtake(String thread, int position, boolean byFailure) {
        Integer call = calls.get(thread);
        // A switch at the door of the next call has only that call's own frame.
        List<Frame> stack = evidence.entries.get(rows.get(position).index()).stack();
        if (call != null && stack.size() > 1 && Evidence.isUpstream(stack.get(0))) {
            if (rows.get(call).weight() == Weight.ESSENTIAL) {
                raise(position, Weight.ESSENTIAL);
            } else if (byFailure) {
                raise(position, Weight.RELATED);
                raise(call, Weight.RELATED);
            }
        }
        overtaken.putIfAbsent(thread, position);
    }

    private Weight weigh(int index, String text) {
        Trace.Entry entry = evidence.entries.get(index);
        TraceAction action = entry.action();
        if (evidence.bearsOnFailure(index) || text.startsWith(Wording.FAULT)) {
            return Weight.ESSENTIAL;
        }
        boolean isNarration = (action instanceof TraceAction.Note
                        && ThreadStates.lockDestroyedBy(action).isEmpty())
                || action instanceof TraceAction.Event;
        boolean isTold = isNarration
                || action instanceof TraceAction.Call
                || (evidence.isBare && (action instanceof TraceAction.Accessed || action instanceof TraceAction.Chose));
        if (!isTold) {
            return Weight.DETAIL;
        }
        if (index > failure) {
            return Weight.TRAFFIC;
        }
        if (isNarration && names.stream().anyMatch(text::contains)) {
            return Weight.RELATED;
        }
        if (action instanceof TraceAction.Event) {
            return Weight.TRAFFIC;
        }
        // If the trace shows nothing that led to the failure, any thread may have a part in it.
        boolean mayMatter =
                evidence.involved.contains(entry.actor()) || (names.isEmpty() && evidence.involved.size() < 2);
        return mayMatter ? Weight.CONTEXT : Weight.BYSTANDER;
    }

    /** A row never appears without the call that it is in, so a call weighs as much as its heaviest row. */
    private void raise(@Nullable Integer position, Weight weight) {
        if (position != null && rows.get(position).weight().compareTo(weight) < 0) {
            rows.set(position, rows.get(position).withWeight(weight));
        }
    }
}
