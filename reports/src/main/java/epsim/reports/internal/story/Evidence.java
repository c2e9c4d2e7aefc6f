package epsim.reports.internal.story;

import static java.util.Objects.requireNonNull;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.reports.internal.story.Lifetimes.Lifetime;
import epsim.reports.internal.story.ListHistory.Change;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    /** The threads and the device, as far as they have a part in the failure. */
    final Set<String> involved = new HashSet<>();

    /** A program that models no upstream code has only its accesses, choices and Java frames to show. */
    final boolean isBare;

    private final BitSet bearing = new BitSet();
    private final SortedMap<Landmark, Integer> landmarks = new TreeMap<>();

    private final ThreadStates threads = new ThreadStates();
    private final Predicate<Finding> explained;

    /** An invariant that is broken from this entry on has no part in the failure. */
    private final int endOfDamage;

    private Evidence(Trace trace, Predicate<Finding> explained, int endOfDamage) {
        this.endOfDamage = endOfDamage;
        this.explained = explained;
        entries = trace.entries();
        for (int index = 0; index < entries.size(); index++) {
            follow(index, trace.outcome());
        }
        addSuspects();
        bearing.stream().forEach(index -> involved.add(entries.get(index).actor()));
        isBare = entries.stream().flatMap(entry -> entry.stack().stream()).noneMatch(Evidence::isUpstream);
    }

    /** The evidence for all findings of a run. The last of them is the failure. */
    public static Evidence in(Trace trace) {
        return new Evidence(trace, finding -> true, trace.entries().size());
    }

    /** The evidence for one finding of a run that may have several. */
    public static Evidence of(Finding finding, Trace trace) {
        Predicate<Finding> explained = other -> other.signature().equals(finding.signature());
        // A race or a misuse lets the run go on, and no damage leads to it.
        boolean followsDamage = finding.kind() != Finding.Kind.DATA_RACE && finding.kind() != Finding.Kind.MISUSE;
        int failure = IntStream.range(0, trace.entries().size())
                .filter(index -> trace.entries().get(index).action() instanceof TraceAction.Failed failed
                        && explained.test(failed.finding()))
                .max()
                .orElse(0);
        return new Evidence(trace, explained, followsDamage ? failure : 0);
    }

    boolean bearsOnFailure(int index) {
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
                .map(TraceAction.Node::address)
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

    /** A stack with no upstream function has Java methods instead, each with its line. */
    static boolean isUpstream(Frame frame) {
        return !frame.file().contains(".java:");
    }

    /** A bad access that ends the run at once is recorded as a breach and again as the failure. */
    boolean isToldByFailure(int index) {
        return index + 1 < entries.size()
                && entries.get(index).action() instanceof TraceAction.Broke broke
                && entries.get(index + 1).action() instanceof TraceAction.Failed failed
                && broke.invariant().message().startsWith(failed.finding().message());
    }

    private void follow(int index, Outcome outcome) {
        Trace.Entry entry = entries.get(index);
        TraceAction action = entry.action();
        lifetimes.apply(index, action);
        lists.apply(index, entry);
        threads.apply(index, entry);
        if (action instanceof TraceAction.Failed failed && explained.test(failed.finding())) {
            addFailure(index, failed);
        } else if (action instanceof TraceAction.Linked write) {
            List<Lifetime> holders = lifetimes.holders(write.target().address());
            danglingWrites.set(index, holders.stream().anyMatch(holder -> holder.isFreedBefore(index)));
        } else if (action instanceof TraceAction.Broke broke && index < endOfDamage && isFirstBreach(broke, outcome)) {
            mark(Landmark.BROKEN_INVARIANT, index);
            suspects.addBreach(index, entry.actor(), broke.address());
        } else if (action instanceof TraceAction.ListChange
                && bearing.get(lists.changeAt(index).breach.orElse(index))) {
            suspects.blame(lists.changeAt(index));
        }
    }

    private boolean isFirstBreach(TraceAction.Broke broke, Outcome outcome) {
        return !landmarks.containsKey(Landmark.BROKEN_INVARIANT)
                && outcome.brokenInvariant().equals(Optional.of(broke.invariant()));
    }

    private void addFailure(int index, TraceAction.Failed failed) {
        mark(Landmark.FAILURE, index);
        if (index > 0 && isToldByFailure(index - 1)) {
            landmarks.replace(Landmark.BROKEN_INVARIANT, index - 1, index);
        }
        Finding finding = failed.finding();
        List<String> parties = Stream.concat(
                        Stream.of(finding.thread()), finding.related().stream().map(Finding.Site::thread))
                .toList();
        involved.addAll(parties);
        boolean locksMatter = switch (finding.kind()) {
            case SPIN, DEADLOCK, HANG, DATA_RACE -> true;
            default ->
                finding.freedAt()
                        .filter(site -> isInCall(site.thread(), finding))
                        .isPresent();
        };
        if (locksMatter) {
            for (String thread : parties) {
                threads.locks(thread).forEach(bearing::set);
                threads.waitOf(thread).ifPresent(bearing::set);
            }
        }
        if (finding.kind() == Finding.Kind.SPIN) {
            suspects.addEndlessLists();
        } else if (finding.kind() == Finding.Kind.DATA_RACE) {
            lists.underWay(finding.thread()).ifPresent(change -> bearing.set(change.index));
        } else {
            suspects.addAccess(entries.get(index).actor(), failed.address());
        }
        if (lifetimes.holders(failed.address()).stream().noneMatch(holder -> holder.isFreedBefore(index))) {
            addSites(failed);
        }
    }

    /** For a failure that is not in freed memory: the block that it overran, or where its lock was destroyed. */
    private void addSites(TraceAction.Failed failed) {
        Finding finding = failed.finding();
        lifetimes
                .blocksAround(failed.address())
                .filter(block -> finding.allocatedAt().isPresent()
                        && finding.message().contains("region " + block.region.name()))
                .findFirst()
                .ifPresent(block -> mark(Landmark.ALLOCATION, block.allocatedAt));
        if (finding.freedAt().isPresent()) {
            threads.destructionOfLockIn(finding).ifPresent(destruction -> mark(Landmark.FREE, destruction));
        }
    }

    /** Whether another thread's free came while the failing thread was already in the failing call. */
    private boolean isInCall(String freer, Finding finding) {
        for (int index = requireNonNull(landmarks.get(Landmark.FAILURE)); index >= 0; index--) {
            Trace.Entry entry = entries.get(index);
            if (entry.actor().equals(finding.thread())) {
                if (entry.action() instanceof TraceAction.Call) {
                    return false;
                }
            } else if (entry.actor().equals(freer) && entry.action() instanceof TraceAction.Freed) {
                return true;
            }
        }
        return false;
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
        long address = end < entries.size() && entries.get(end).action() instanceof TraceAction.Failed failed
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
