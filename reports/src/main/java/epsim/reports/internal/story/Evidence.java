package epsim.reports.internal.story;

import static java.util.Objects.requireNonNull;

import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.trace.Action;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.story.Lifetimes.Lifetime;
import epsim.reports.internal.story.ListHistory.Change;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The entries of a trace that bear on its failure. Entries are known by their index. */
public final class Evidence {
    /** The moments that a reader looks for first. */
    public enum Landmark {
        ALLOCATION,
        FREE,
        BROKEN_INVARIANT,
        FAILURE
    }

    final List<Trace.Entry> entries;
    final Lifetimes lifetimes = new Lifetimes();
    final ListHistory lists = new ListHistory(lifetimes);
    final Suspects suspects = new Suspects(lifetimes, lists);

    /** The writes of list operations that made a pointer lead to freed memory. */
    final BitSet danglingWrites = new BitSet();

    private final BitSet bearing = new BitSet();
    private final SortedMap<Landmark, Integer> landmarks = new TreeMap<>();

    /** For each thread, the entries that took the locks that it holds. */
    private final Map<String, Map<String, Integer>> held = new HashMap<>();

    /** For each thread that cannot go on, the entry that says why. */
    private final Map<String, Integer> waiting = new HashMap<>();

    private final Predicate<Finding> explained;

    private Evidence(Trace trace, Predicate<Finding> explained) {
        this.explained = explained;
        entries = trace.entries();
        for (int index = 0; index < entries.size(); index++) {
            follow(index, trace.outcome());
        }
        addSuspects();
    }

    /** The evidence for all findings of a run. The last of them is the failure. */
    public static Evidence in(Trace trace) {
        return new Evidence(trace, finding -> true);
    }

    /** The evidence for one finding of a run that may have several. */
    public static Evidence of(Finding finding, Trace trace) {
        return new Evidence(trace, other -> other.signature().equals(finding.signature()));
    }

    public boolean bearsOnFailure(int index) {
        return bearing.get(index);
    }

    /** The entry of each landmark that the trace has. */
    public SortedMap<Landmark, Integer> landmarks() {
        return Collections.unmodifiableSortedMap(landmarks);
    }

    /** The addresses of the blocks and slots that the failure is about. */
    public List<Long> memory() {
        return suspects.memory().stream()
                .map(lifetime -> lifetime.region.address())
                .distinct()
                .toList();
    }

    /** The addresses of the list nodes that the failure is about. */
    public List<Long> nodes() {
        return suspects.changes().stream()
                .map(change -> change.node.address())
                .distinct()
                .toList();
    }

    /** The addresses of the heads of the lists that those nodes were on. */
    public List<Long> heads() {
        return suspects.changes().stream()
                .flatMap(change -> change.list.stream())
                .map(Action.Node::address)
                .distinct()
                .toList();
    }

    /** The names of the objects that the failure is about. */
    List<String> names() {
        return suspects.memory().stream()
                .map(lifetime -> lifetime.region.name())
                .distinct()
                .toList();
    }

    /** A bad access that ends the run at once is recorded as a breach and again as the failure. */
    boolean isToldByFailure(int index) {
        return index + 1 < entries.size()
                && entries.get(index).action() instanceof Action.Broke broke
                && entries.get(index + 1).action() instanceof Action.Failed failed
                && broke.invariant().message().startsWith(failed.finding().message());
    }

    private void follow(int index, Outcome outcome) {
        Trace.Entry entry = entries.get(index);
        Action action = entry.action();
        lifetimes.apply(index, action);
        lists.apply(index, entry);
        if (action instanceof Action.Failed failed) {
            if (explained.test(failed.finding())) {
                addFailure(index, failed);
            }
            return;
        }
        waiting.remove(entry.actor());
        if (action instanceof Action.Blocked || action instanceof Action.Idle) {
            waiting.put(entry.actor(), index);
        } else if (action instanceof Action.Locked locked) {
            heldBy(entry.actor()).put(locked.lock(), index);
        } else if (action instanceof Action.Unlocked unlocked) {
            heldBy(entry.actor()).remove(unlocked.lock());
        } else if (action instanceof Action.Linked write) {
            List<Lifetime> holders = lifetimes.holders(write.target().address());
            danglingWrites.set(index, holders.stream().anyMatch(holder -> holder.isFreedBefore(index)));
        } else if (action instanceof Action.Broke broke && isFirstBreach(broke, outcome)) {
            mark(Landmark.BROKEN_INVARIANT, index);
            suspects.addBreach(index, entry.actor(), broke.address());
        } else if (action instanceof Action.ListChange
                && bearing.get(lists.changeAt(index).breach.orElse(index))) {
            suspects.blame(lists.changeAt(index));
        }
    }

    private boolean isFirstBreach(Action.Broke broke, Outcome outcome) {
        return !landmarks.containsKey(Landmark.BROKEN_INVARIANT)
                && outcome.brokenInvariant().equals(Optional.of(broke.invariant()));
    }

    private void addFailure(int index, Action.Failed failed) {
        mark(Landmark.FAILURE, index);
        if (index > 0 && isToldByFailure(index - 1)) {
            landmarks.replace(Landmark.BROKEN_INVARIANT, index - 1, index);
        }
        Finding finding = failed.finding();
        suspects.addAccess(entries.get(index).actor(), failed.address());
        switch (finding.kind()) {
            case SPIN -> {
                suspects.addEndlessLists();
                addWaits(finding);
            }
            case DEADLOCK, HANG -> addWaits(finding);
            default -> {}
        }
        if (lifetimes.holders(failed.address()).stream().noneMatch(holder -> holder.isFreedBefore(index))) {
            addSites(index, failed);
        }
        boolean isAboutThreads = finding.kind() == Finding.Kind.DATA_RACE
                || finding.freedAt().stream().anyMatch(site -> isInCall(site.thread(), finding));
        if (isAboutThreads) {
            addLocks(finding.thread());
            finding.related().forEach(site -> addLocks(site.thread()));
        }
    }

    /** For a failure that is not in freed memory: the block that it overran, or where its lock was destroyed. */
    private void addSites(int index, Action.Failed failed) {
        Finding finding = failed.finding();
        finding.allocatedAt()
                .flatMap(site -> lifetimes
                        .blocksAround(failed.address())
                        .map(block -> block.allocatedAt)
                        .filter(allocation -> isAt(site, allocation))
                        .findFirst())
                .ifPresent(allocation -> mark(Landmark.ALLOCATION, allocation));
        finding.freedAt()
                .ifPresent(site -> IntStream.iterate(index - 1, earlier -> earlier >= 0, earlier -> earlier - 1)
                        .filter(earlier -> isAt(site, earlier))
                        .findFirst()
                        .ifPresent(free -> mark(Landmark.FREE, free)));
    }

    private boolean isAt(Finding.Site site, int index) {
        return entries.get(index).actor().equals(site.thread())
                && entries.get(index).stack().equals(site.stack());
    }

    /** Whether another thread's free came while the failing thread was already in the failing call. */
    private boolean isInCall(String freer, Finding finding) {
        for (int index = requireNonNull(landmarks.get(Landmark.FAILURE)); index >= 0; index--) {
            Trace.Entry entry = entries.get(index);
            if (entry.actor().equals(finding.thread())) {
                if (entry.action() instanceof Action.Call) {
                    return false;
                }
            } else if (entry.actor().equals(freer) && entry.action() instanceof Action.Freed) {
                return true;
            }
        }
        return false;
    }

    private void addWaits(Finding finding) {
        Stream.concat(Stream.of(finding.thread()), finding.related().stream().map(Finding.Site::thread))
                .forEach(thread -> {
                    addLocks(thread);
                    Optional.ofNullable(waiting.get(thread)).ifPresent(bearing::set);
                });
    }

    private void addLocks(String thread) {
        heldBy(thread).values().forEach(bearing::set);
    }

    private Map<String, Integer> heldBy(String thread) {
        return held.computeIfAbsent(thread, name -> new HashMap<>());
    }

    private void addSuspects() {
        int end = landmarks.getOrDefault(Landmark.FAILURE, entries.size());
        for (Change change : suspects.changes()) {
            bearing.set(change.index);
            if (suspects.leavesStalePointers(change)) {
                change.writes.forEach(bearing::set);
            }
        }
        for (Change change : suspects.blamed()) {
            change.breach.ifPresent(bearing::set);
            change.writes.forEach(bearing::set);
        }
        for (Lifetime lifetime : suspects.memory()) {
            if (lifetime.isFreedBefore(end) && suspects.victims().contains(lifetime)) {
                bearing.set(lifetime.freedAt.getAsInt());
            }
            // A pool's region is older than its slots and says nothing that they do not, unless it reuses memory.
            if (lifetime.region.slot()
                    || lifetime.allocatedAt > landmarks.getOrDefault(Landmark.BROKEN_INVARIANT, end)) {
                bearing.set(lifetime.allocatedAt);
            }
        }
        victim(end).ifPresent(victim -> {
            mark(Landmark.ALLOCATION, victim.allocatedAt);
            if (victim.isFreedBefore(end)) {
                mark(Landmark.FREE, victim.freedAt.getAsInt());
            }
        });
    }

    /** What the failing access hit if that was freed, else other freed memory that has a part in it. */
    private Optional<Lifetime> victim(int end) {
        long address = end < entries.size() && entries.get(end).action() instanceof Action.Failed failed
                ? failed.address()
                : 0;
        return suspects.victims().stream()
                .filter(lifetime -> lifetime.isFreedBefore(end) || lifetime.contains(address))
                .min(Comparator.comparing((Lifetime lifetime) -> !lifetime.isFreedBefore(end))
                        .thenComparing(lifetime -> !lifetime.contains(address))
                        .thenComparing(lifetime -> lifetime.region.slot()));
    }

    private void mark(Landmark landmark, int index) {
        landmarks.put(landmark, index);
        bearing.set(index);
    }
}
