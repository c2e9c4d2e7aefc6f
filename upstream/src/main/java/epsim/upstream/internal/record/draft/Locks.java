package epsim.upstream.internal.record.draft;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Holding;
import epsim.upstream.internal.record.log.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives steps their mutexes: the program's, where they keep two steps apart, and one more where the contract needs it. */
final class Locks {
    private static final ImmutableSet<StepKind> DATA_TRANSFERS = Sets.immutableEnumSet(
            StepKind.SEND,
            StepKind.RECEIVE,
            StepKind.MULTI_RECEIVE,
            StepKind.WRITE,
            StepKind.READ,
            StepKind.PEEK,
            StepKind.CLAIM,
            StepKind.CANCEL,
            StepKind.POLL,
            StepKind.WAIT,
            StepKind.WAIT_COUNTER);

    /** The program's locks have numbers that are not negative. */
    private static final int ASSUMED = -1;

    /** The locks of each step that some step which may overlap it holds too. */
    private final SetMultimap<Draft, Integer> contended = LinkedHashMultimap.create();

    private final Set<Integer> shared = new HashSet<>();
    private final Map<Integer, Integer> joined = new HashMap<>();
    private final Map<Draft, Set<Thing>> domains = new HashMap<>();

    private Locks() {}

    /** Returns the mutexes that are used. */
    static List<Lock> assign(List<Draft> drafts) {
        Locks locks = new Locks();
        for (int first = 0; first < drafts.size(); first++) {
            for (Draft second : drafts.subList(first + 1, drafts.size())) {
                if (second.mayOverlap(drafts.get(first))) {
                    locks.keepApart(drafts.get(first), second);
                }
            }
        }
        drafts.stream().filter(draft -> draft.is(StepKind.POLL)).forEach(locks::joinThoseOf);
        Map<Integer, Lock> mutexes = new LinkedHashMap<>();
        drafts.forEach(draft -> locks.give(draft, mutexes));
        return List.copyOf(mutexes.values());
    }

    private void keepApart(Draft first, Draft second) {
        boolean apart = false;
        for (Holding one : first.held) {
            for (Holding other : second.held) {
                if (one.lock() == other.lock() && !(one.shared() && other.shared())) {
                    contend(first, second, one.lock());
                    apart = true;
                    if (one.shared() || other.shared()) {
                        shared.add(one.lock());
                    }
                }
            }
        }
        if (!apart
                && Sets.intersection(domainsOf(first), domainsOf(second)).stream()
                        .anyMatch(it -> forbids(it, first, second))) {
            contend(first, second, ASSUMED);
        }
    }

    private void contend(Draft first, Draft second, int lock) {
        contended.put(first, lock);
        contended.put(second, lock);
    }

    private Set<Thing> domainsOf(Draft draft) {
        return domains.computeIfAbsent(
                draft,
                unused -> Sets.union(draft.uses, draft.changes).stream()
                        .flatMap(used -> used instanceof Thing thing
                                ? Stream.ofNullable(thing.is(Kind.OPEN_DOMAIN) ? thing : thing.domain)
                                : Stream.empty())
                        .collect(Collectors.toSet()));
    }

    /** Rules T2 to T5 and P3. Where calls were seen to overlap, the breach is the program's, and stays. */
    private static boolean forbids(Thing domain, Draft first, Draft second) {
        if (domain.hadOverlap()) {
            return false;
        }
        if (!DATA_TRANSFERS.contains(first.step.kind()) || !DATA_TRANSFERS.contains(second.step.kind())) {
            return domain.opened.has(Flag.CONTROL_UNIFIED);
        }
        return switch (Openings.threadingOf(domain)) {
            case SAFE -> false;
            case DOMAIN -> true;
            case COMPLETION, FID, ENDPOINT -> !Collections.disjoint(reachedBy(first), reachedBy(second));
        };
    }

    private static List<Thing> reachedBy(Draft draft) {
        return draft.uses.stream()
                .flatMap(used -> used instanceof Thing thing
                        ? Stream.concat(Stream.of(thing), thing.bound.values().stream())
                        : Stream.empty())
                .filter(thing -> thing.is(Kind.OPEN_ENDPOINT) || thing.is(Kind.OPEN_CQ) || thing.is(Kind.OPEN_COUNTER))
                .toList();
    }

    private void joinThoseOf(Draft poll) {
        List<Integer> roots = contended.get(poll).stream()
                .map(this::rootOf)
                .distinct()
                .sorted()
                .toList();
        roots.stream().skip(1).forEach(lock -> joined.put(lock, roots.get(0)));
    }

    private int rootOf(int lock) {
        Integer next = joined.get(lock);
        return next == null ? lock : rootOf(next);
    }

    private void give(Draft draft, Map<Integer, Lock> mutexes) {
        for (int lock : contended.get(draft)) {
            Lock mutex = mutexes.computeIfAbsent(rootOf(lock), root -> new Lock(mutexes.size(), remarkOn(root)));
            int section = draft.held.stream()
                    .filter(holding -> holding.lock() == lock)
                    .mapToInt(Holding::section)
                    .min()
                    .orElse(-draft.position);
            draft.mutexes.merge(mutex, section, Math::min);
        }
    }

    private Optional<Remark> remarkOn(int lock) {
        if (lock == ASSUMED) {
            return Optional.of(Remark.MUTEX_ASSUMED);
        }
        if (joined.containsValue(lock)) {
            return Optional.of(Remark.MUTEXES_JOINED);
        }
        return Optional.of(Remark.READERS_EXCLUDED).filter(unused -> shared.contains(lock));
    }
}
