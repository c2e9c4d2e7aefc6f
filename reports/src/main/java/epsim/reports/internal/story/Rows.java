package epsim.reports.internal.story;

import epsim.core.internal.trace.Action;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.story.Row.Weight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a trace into rows, and weighs each by its part in the failure. */
public final class Rows {
    /** The engine's note for each lock that is destroyed. */
    private static final Pattern LOCK_DESTROYED = Pattern.compile("destroys \\S+");

    private final Evidence evidence;
    private final Wording wording;
    private final List<String> names;
    private final Set<String> involved = new HashSet<>();

    /** A program that models no upstream code has only its accesses and choices to show. */
    private final boolean isBare;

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
        isBare = evidence.entries.stream()
                .flatMap(entry -> entry.stack().stream())
                .allMatch(frame -> frame.file().contains(".java:"));
        for (int index = 0; index < evidence.entries.size(); index++) {
            if (evidence.bearsOnFailure(index)) {
                involved.add(evidence.entries.get(index).actor());
            }
        }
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
        Action action = entry.action();
        boolean opens = action instanceof Action.Call || action instanceof Action.Event;
        boolean isOwnEvent = action instanceof Action.Fault && actor.equals(Trace.DEVICE);
        if (opens || isOwnEvent || action instanceof Action.Spawned || action instanceof Action.Ended) {
            calls.remove(actor);
            overtaken.remove(actor);
        }
        Weight weight = weigh(index, text.get());
        rows.add(new Row(index, entry.step(), actor, text.get(), calls.containsKey(actor), weight));
        switchedOut.remove(actor);
        if (opens || isOwnEvent) {
            calls.put(actor, rows.size() - 1);
        } else if (action instanceof Action.Preempted) {
            switchedOut.put(actor, rows.size() - 1);
        }
        raise(calls.get(actor), weight);
        if (evidence.bearsOnFailure(index)) {
            raise(overtaken.remove(actor), Weight.ESSENTIAL);
            switchedOut.forEach(this::overtake);
        }
    }

    /**
     * A switch matters if the call that it interrupts has a part in the failure, before it or after. Only a switch with
     * a stack is known to be inside the call; any other may have come after its end.
     */
    private void overtake(String thread, int position) {
        Integer call = calls.get(thread);
        boolean isInCall =
                !evidence.entries.get(rows.get(position).index()).stack().isEmpty();
        if (isInCall && call != null && rows.get(call).weight() == Weight.ESSENTIAL) {
            raise(position, Weight.ESSENTIAL);
        }
        overtaken.putIfAbsent(thread, position);
    }

    private Weight weigh(int index, String text) {
        Trace.Entry entry = evidence.entries.get(index);
        Action action = entry.action();
        if (evidence.bearsOnFailure(index) || text.startsWith(Wording.FAULT)) {
            return Weight.ESSENTIAL;
        }
        boolean isNarration =
                (action instanceof Action.Note && !LOCK_DESTROYED.matcher(text).matches())
                        || action instanceof Action.Event;
        if (isNarration && names.stream().anyMatch(text::contains)) {
            return Weight.RELATED;
        }
        if (action instanceof Action.Event) {
            return Weight.TRAFFIC;
        }
        boolean isTold = isNarration
                || action instanceof Action.Call
                || (isBare && (action instanceof Action.Accessed || action instanceof Action.Chose));
        if (!isTold) {
            return Weight.DETAIL;
        }
        // If the trace shows nothing that led to the failure, any thread may have a part in it.
        boolean mayMatter = involved.contains(entry.actor()) || (names.isEmpty() && involved.size() < 2);
        return mayMatter ? Weight.CONTEXT : Weight.BYSTANDER;
    }

    /** A row never appears without the call that it is in, so a call weighs as much as its heaviest row. */
    private void raise(@Nullable Integer position, Weight weight) {
        if (position != null && rows.get(position).weight().compareTo(weight) < 0) {
            rows.set(position, rows.get(position).withWeight(weight));
        }
    }
}
