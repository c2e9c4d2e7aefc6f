package epsim.upstream.internal.record.script;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.draft.Draft;
import epsim.upstream.internal.record.draft.Lock;
import epsim.upstream.internal.record.draft.Outline;
import epsim.upstream.internal.record.draft.Remark;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.log.Callers;
import java.util.ArrayList;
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
import org.jspecify.annotations.Nullable;

/** Turns drafts into steps, with their waits, signals and locks, once it is known what each thread is called. */
final class Renderer {
    private final Names names;
    private final Callers callers;
    private final Map<Integer, Name.Owner> owners;

    /** What others wait for to know that a step has ended: its thread, or a signal. */
    private final Map<Draft, String> ends = new HashMap<>();

    private final Set<Draft> signalling = new HashSet<>();

    Renderer(Outline outline, Names names, Callers callers, Map<Integer, Name.Owner> owners) {
        this.names = names;
        this.callers = callers;
        this.owners = owners;
        outline.threads()
                .forEach((thread, drafts) ->
                        ends.put(Iterables.getLast(drafts), ownerOf(thread).thread()));
        Set<String> taken = new HashSet<>(names.all());
        owners.values().forEach(owner -> taken.add(owner.thread()));
        Set<Draft> sources = outline.all()
                .flatMap(draft -> Stream.concat(draft.after.stream(), draft.until.stream()))
                .collect(Collectors.toSet());
        outline.all()
                .filter(draft -> sources.contains(draft) && !ends.containsKey(draft))
                .forEach(draft -> {
                    ends.put(draft, Names.take("reached", taken));
                    signalling.add(draft);
                });
    }

    Node mutex(Lock lock) {
        Step step = Step.making(StepKind.NEW_MUTEX, names.of(lock).orElseThrow());
        return new Node(step, "", ImmutableSet.copyOf(lock.remark().stream().toList()), List.of());
    }

    /** A thread never waits for another while it holds a mutex, so a wait ends a {@code lock}. */
    List<Node> render(List<Draft> drafts, int scope) {
        List<Node> nodes = new ArrayList<>();
        int start = 0;
        while (start < drafts.size()) {
            Draft first = drafts.get(start);
            int end = start + 1;
            while (end < drafts.size() && !first.is(StepKind.POLL) && staysIn(drafts.get(end - 1), drafts.get(end))) {
                end++;
            }
            nodes.addAll(waits(first, scope));
            nodes.addAll(
                    first.is(StepKind.POLL) ? steps(first, scope, true) : locked(drafts.subList(start, end), 0, scope));
            start = end;
        }
        return Folding.fold(nodes);
    }

    private static boolean staysIn(Draft last, Draft next) {
        boolean sameSection = !Collections.disjoint(last.mutexes.entrySet(), next.mutexes.entrySet());
        return sameSection && !next.waits() && (!next.is(StepKind.POLL) || next.endsByItself());
    }

    /** Wraps steps in their mutexes, of which the first {@code depth} are held already. */
    private List<Node> locked(List<Draft> drafts, int depth, int scope) {
        List<Node> nodes = new ArrayList<>();
        int start = 0;
        while (start < drafts.size()) {
            Map.Entry<Lock, Integer> section = sectionOf(drafts.get(start), depth);
            int end = start + 1;
            while (section != null && end < drafts.size() && section.equals(sectionOf(drafts.get(end), depth))) {
                end++;
            }
            if (section == null) {
                nodes.addAll(steps(drafts.get(start), scope, false));
            } else {
                Step lock = Step.of(StepKind.LOCK, Keys.MUTEX, nameOf(section.getKey(), scope));
                nodes.add(Node.block(lock, Folding.fold(locked(drafts.subList(start, end), depth + 1, scope))));
            }
            start = end;
        }
        return nodes;
    }

    private static Map.@Nullable Entry<Lock, Integer> sectionOf(Draft draft, int depth) {
        return Iterables.get(draft.mutexes.entrySet(), depth, null);
    }

    private List<Node> waits(Draft draft, int scope) {
        List<Node> nodes = new ArrayList<>();
        if (!draft.after.isEmpty()) {
            Step wait =
                    Step.of(StepKind.WAIT).withAll(Keys.FOR, endsOf(draft.after).toList());
            nodes.add(new Node(wait, "", Sets.intersection(draft.remarks, Set.of(Remark.ORDER_KEPT)), List.of()));
        }
        if (!draft.awaited.isEmpty()) {
            List<Name> operations = draft.awaited.stream()
                    .map(it -> nameOf(Draft.nameOf(it), scope))
                    .distinct()
                    .toList();
            nodes.add(Node.of(Step.of(StepKind.WAIT, Keys.POLLS, false).withAll(Keys.FOR, operations)));
        }
        return nodes;
    }

    private Stream<Name> endsOf(Set<Draft> sources) {
        return sources.stream()
                .map(source -> Name.of(requireNonNull(ends.get(source))))
                .distinct();
    }

    /** With {@code locksEachRead}, a poll holds its mutex only around each read. */
    private List<Node> steps(Draft draft, int scope, boolean locksEachRead) {
        String caller = callers.of(draft.frames).map(Callers.Caller::toString).orElse("");
        Set<Remark> remarks =
                draft.after.isEmpty() ? draft.remarks : Sets.difference(draft.remarks, Set.of(Remark.ORDER_KEPT));
        List<Node> nodes = new ArrayList<>();
        if (draft.is(StepKind.CANCEL)) {
            for (Named operation : draft.names.get(Keys.OPERATION)) {
                nodes.add(new Node(
                        draft.step().with(Keys.OPERATION, nameOf(operation, scope)), caller, remarks, List.of()));
            }
        } else {
            Step step = named(draft, scope);
            if (locksEachRead && !draft.mutexes.isEmpty()) {
                step = step.with(Keys.READ_MUTEX, nameOf(draft.mutexes.firstKey(), scope));
            }
            Node node = new Node(step, caller, remarks, List.of());
            nodes.add(draft.times() == 1 || step.has(Keys.UNTIL) ? node : Folding.repeat(draft.times(), List.of(node)));
        }
        if (signalling.contains(draft)) {
            nodes.add(Node.of(Step.making(StepKind.SIGNAL, requireNonNull(ends.get(draft)))));
        }
        return nodes;
    }

    private Step named(Draft draft, int scope) {
        Step step = draft.makes()
                .flatMap(names::of)
                .map(name -> withValuesOf(draft.step(), Step.making(draft.step().kind(), name)))
                .orElse(draft.step());
        for (Key<Name> key : draft.names.keySet()) {
            step = step.withAll(
                    key,
                    draft.names.get(key).stream()
                            .map(named -> nameOf(named, scope))
                            .toList());
        }
        return draft.until.isEmpty()
                ? step
                : step.withAll(
                        Keys.UNTIL,
                        Stream.concat(endsOf(draft.until), step.all(Keys.UNTIL).stream())
                                .toList());
    }

    private static Step withValuesOf(Step step, Step other) {
        Map<String, List<?>> values = new LinkedHashMap<>(step.values());
        values.putAll(other.values());
        return new Step(step.kind(), step.keyword(), values, step.result(), step.bodies());
    }

    private Name nameOf(Named named, int scope) {
        int home = names.scopeOf(named);
        return new Name(
                home == scope || home == Names.MAIN ? Optional.empty() : Optional.of(ownerOf(home)),
                names.of(named).orElseThrow());
    }

    private Name.Owner ownerOf(int thread) {
        return requireNonNull(owners.get(thread));
    }
}
