package epsim.upstream.internal.record.draft;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Thing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one step of neighbours that the language can say in one: waits for a list, and posts with a {@code count}. */
final class Merging {
    /** The steps that another thread waits for, after which no more may be added. */
    private final Set<Draft> sources = new HashSet<>();

    private final Collection<List<Draft>> lists;
    private final SetMultimap<Named, Draft> users = HashMultimap.create();

    private Merging(Collection<List<Draft>> lists) {
        this.lists = lists;
        all().forEach(draft -> {
            sources.addAll(draft.after);
            sources.addAll(draft.until);
        });
    }

    /** Changes the lists of the threads and the peers. */
    static void apply(Collection<List<Draft>> lists) {
        Merging merging = new Merging(lists);
        merging.mergeWith(merging::joinWaits);
        merging.all().forEach(merging::noteUses);
        merging.mergeWith(merging::joinPosts);
    }

    private Stream<Draft> all() {
        return lists.stream().flatMap(List::stream);
    }

    private void noteUses(Draft draft) {
        draft.names.values().forEach(named -> users.put(named, draft));
        draft.awaited.forEach(operation -> users.put(Draft.nameOf(operation), draft));
    }

    /** {@code join} adds the second step to the first, if it can. */
    private void mergeWith(BiPredicate<Draft, Draft> join) {
        for (List<Draft> list : lists) {
            List<Draft> merged = new ArrayList<>();
            for (Draft next : list) {
                Draft last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
                if (last != null && areNeighbours(last, next) && join.test(last, next)) {
                    takeOver(last, next);
                } else {
                    merged.add(next);
                }
            }
            list.clear();
            list.addAll(merged);
        }
    }

    private boolean areNeighbours(Draft first, Draft second) {
        return first.step.kind() == second.step.kind()
                && !sources.contains(first)
                && !second.waits()
                && (first.is(StepKind.POLL)
                        ? first.mutexes.keySet().equals(second.mutexes.keySet())
                        : first.mutexes.equals(second.mutexes));
    }

    private void takeOver(Draft first, Draft second) {
        first.operations.addAll(second.operations);
        first.remarks.addAll(second.remarks);
        first.uses.addAll(second.uses);
        if (sources.remove(second)) {
            sources.add(first);
            all().flatMap(draft -> Stream.of(draft.after, draft.until))
                    .filter(set -> set.contains(second))
                    .forEach(set -> {
                        set.remove(second);
                        set.add(first);
                    });
        }
    }

    private boolean joinWaits(Draft first, Draft second) {
        boolean sameObjects = objectsOf(first).equals(objectsOf(second));
        boolean joins = switch (first.step.kind()) {
            case POLL -> first.until.isEmpty() && second.until.isEmpty() && arePollsAlike(first, second, sameObjects);
            case WAIT, CANCEL -> true;
            case WAIT_COUNTER -> sameObjects;
            default -> false;
        };
        if (joins) {
            first.step = first.step.has(Keys.REMOTE_WRITES) && !second.step.has(Keys.REMOTE_WRITES)
                    ? first.step
                    : second.step;
            first.names.putAll(second.names);
        }
        return joins;
    }

    /** Writes of peers are counted over all the CQs of a step, and a blocking read would keep it from its other CQs. */
    private static boolean arePollsAlike(Draft first, Draft second, boolean sameObjects) {
        if (sameObjects) {
            return first.step.get(Keys.BLOCKING).equals(second.step.get(Keys.BLOCKING));
        }
        return Stream.of(first, second)
                .allMatch(poll -> poll.names.containsKey(Keys.UNTIL)
                        && !poll.step.has(Keys.REMOTE_WRITES)
                        && !poll.step.has(Keys.BLOCKING)
                        && first.uses.equals(poll.uses));
    }

    private static Set<Named> objectsOf(Draft draft) {
        return draft.names.values().stream().filter(Thing.class::isInstance).collect(Collectors.toSet());
    }

    /** Operations can share a name if every step that names one names the other. */
    private boolean joinPosts(Draft first, Draft second) {
        if (!first.step.kind().keys().contains(Keys.COUNT)
                || !first.step.without(Keys.COUNT).equals(second.step)
                || !first.names.equals(second.names)
                || !first.remarks.equals(second.remarks)) {
            return false;
        }
        Named made = second.makes;
        if (made != null && first.makes != null) {
            if (!users.get(made).equals(users.get(first.makes))) {
                return false;
            }
            for (Draft user : users.get(made)) {
                user.names.values().removeIf(made::equals);
                user.awaited.removeIf(made::equals);
            }
        }
        first.step = first.step.with(Keys.COUNT, first.step.get(Keys.COUNT) + 1);
        return true;
    }
}
