package epsim.reports.internal.story;

import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows, entry by entry, which locks each thread holds, what it waits for, and which locks are gone. */
final class ThreadStates {
    /** The engine's note for each lock that is destroyed. */
    private static final Pattern LOCK_DESTROYED = Pattern.compile("destroys (\\S+)");

    private final Map<String, Integer> destroyed = new HashMap<>();
    private final Map<String, Map<String, Integer>> held = new HashMap<>();
    private final Map<String, Integer> waiting = new HashMap<>();

    void apply(int index, Trace.Entry entry) {
        TraceAction action = entry.action();
        lockDestroyedBy(action).ifPresent(lock -> destroyed.put(lock, index));
        if (action instanceof TraceAction.Blocked || action instanceof TraceAction.Idle) {
            waiting.put(entry.actor(), index);
        } else if (!(action instanceof TraceAction.Failed)) {
            waiting.remove(entry.actor());
        }
        if (action instanceof TraceAction.Locked locked) {
            heldBy(entry.actor()).put(locked.lock(), index);
        } else if (action instanceof TraceAction.Unlocked unlocked) {
            heldBy(entry.actor()).remove(unlocked.lock());
        }
    }

    static Optional<String> lockDestroyedBy(TraceAction action) {
        return action instanceof TraceAction.Note note
                ? Optional.of(LOCK_DESTROYED.matcher(note.text()))
                        .filter(Matcher::matches)
                        .map(match -> match.group(1))
                : Optional.empty();
    }

    /** The entry that destroyed the lock that {@code finding} names. */
    Optional<Integer> destructionOfLockIn(Finding finding) {
        return destroyed.entrySet().stream()
                .filter(lock -> finding.message().contains(" " + lock.getKey() + ","))
                .map(Map.Entry::getValue)
                .max(Comparator.naturalOrder());
    }

    /** The entries that took the locks that {@code thread} holds. */
    Collection<Integer> locks(String thread) {
        return heldBy(thread).values();
    }

    /** The entry that says why {@code thread} cannot go on. */
    Optional<Integer> waitOf(String thread) {
        return Optional.ofNullable(waiting.get(thread));
    }

    private Map<String, Integer> heldBy(String thread) {
        return held.computeIfAbsent(thread, name -> new LinkedHashMap<>());
    }
}
