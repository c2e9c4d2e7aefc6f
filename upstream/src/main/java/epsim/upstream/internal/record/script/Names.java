package epsim.upstream.internal.record.script;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.check.Symbols;
import epsim.upstream.internal.record.draft.Draft;
import epsim.upstream.internal.record.draft.Outline;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Thing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The names of what steps make. A name is used again once nothing needs its old meaning, so that the rounds of a loop,
 * and threads that are alike, come out the same.
 */
final class Names {
    /** The scope of the setup and the teardown. */
    static final int MAIN = -1;

    private static final int PEERS = -2;

    private final Map<Named, String> names = new HashMap<>();
    private final Map<Named, Integer> scopes = new HashMap<>();
    private final SetMultimap<Named, Integer> usedIn = HashMultimap.create();
    private final Map<Named, Draft> lastUse = new HashMap<>();
    private final Set<String> global = new HashSet<>(Set.of(Symbols.MAIN));
    private final Set<String> all = new HashSet<>();

    Names(Outline outline) {
        Map<Integer, List<Draft>> lists = new LinkedHashMap<>();
        lists.put(
                MAIN,
                Stream.concat(outline.setup().stream(), outline.teardown().stream())
                        .toList());
        lists.putAll(outline.threads());
        lists.forEach((scope, drafts) -> drafts.forEach(draft -> noteUses(scope, draft)));
        outline.peers().values().forEach(drafts -> drafts.forEach(draft -> noteUses(PEERS, draft)));
        for (Named named : Iterables.<Named>concat(outline.peers().keySet(), outline.mutexes())) {
            names.put(named, take(named.stem(), global));
        }
        lists.forEach((scope, drafts) -> assign(scope, drafts, scope == MAIN ? global : new HashSet<>(global)));
        all.addAll(global);
    }

    /** Empty for an operation that no step refers to. */
    Optional<String> of(Named named) {
        return Optional.ofNullable(names.get(named));
    }

    /** The thread that makes it, or {@link #MAIN}. */
    int scopeOf(Named named) {
        return scopes.getOrDefault(named, MAIN);
    }

    /** Every name that is given, in any scope. */
    Set<String> all() {
        return all;
    }

    /** The stem, with the lowest number after it that makes it new. It is taken afterwards. */
    static String take(String stem, Set<String> taken) {
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + number;
        }
        return name;
    }

    private static List<Named> usedBy(Draft draft) {
        return Stream.concat(
                        draft.names.values().stream(), draft.awaited.stream().map(Draft::nameOf))
                .toList();
    }

    private void noteUses(int scope, Draft draft) {
        for (Named named : usedBy(draft)) {
            usedIn.put(named, scope);
            lastUse.put(named, draft);
        }
    }

    /** What another thread or a peer refers to gets a name that never stands for anything else. */
    private void assign(int scope, List<Draft> drafts, Set<String> everUsed) {
        Set<String> live = new HashSet<>(everUsed);
        for (Draft draft : drafts) {
            for (Named named : usedBy(draft)) {
                boolean over = !(named instanceof Thing) || draft.is(StepKind.CLOSE);
                if (over
                        && lastUse.get(named) == draft
                        && scopes.containsKey(named)
                        && isPrivate(named, scopeOf(named))) {
                    live.remove(names.get(named));
                }
            }
            draft.makes()
                    .filter(made -> !(made instanceof Operation) || usedIn.containsKey(made))
                    .ifPresent(made -> {
                        String name = take(made.stem(), isPrivate(made, scope) ? live : everUsed);
                        live.add(name);
                        everUsed.add(name);
                        all.add(name);
                        names.put(made, name);
                        scopes.put(made, scope);
                    });
        }
    }

    private boolean isPrivate(Named named, int scope) {
        return usedIn.get(named).stream().allMatch(user -> user == scope);
    }
}
