package epsim.reports.internal.html;

import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** When each lock was taken and released, as run.js reads it. The rows that say so may not be on the page. */
final class LocksJson {
    private LocksJson() {}

    /** Leaves out a lock that is taken and released with no entry of {@code shown} between. */
    static List<Object> of(List<Trace.Entry> entries, BitSet shown, Table<String> texts) {
        SortedMap<Integer, Object> changes = new TreeMap<>();
        Map<List<String>, Integer> takenAt = new HashMap<>();
        int lastShown = -1;
        for (int index = 0; index < entries.size(); index++) {
            Trace.Entry entry = entries.get(index);
            lastShown = shown.get(index) ? index : lastShown;
            if (entry.action() instanceof TraceAction.Locked locked) {
                takenAt.put(List.of(entry.actor(), locked.lock()), index);
                changes.put(index, List.of(index, texts.numberOf(entry.actor()), texts.numberOf(locked.lock()), true));
            } else if (entry.action() instanceof TraceAction.Unlocked unlocked) {
                Integer taken = takenAt.remove(List.of(entry.actor(), unlocked.lock()));
                if (taken != null && taken > lastShown) {
                    changes.remove(taken);
                } else {
                    changes.put(
                            index,
                            List.of(index, texts.numberOf(entry.actor()), texts.numberOf(unlocked.lock()), false));
                }
            }
        }
        return List.copyOf(changes.values());
    }
}
