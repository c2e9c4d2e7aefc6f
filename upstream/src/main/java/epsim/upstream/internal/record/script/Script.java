package epsim.upstream.internal.record.script;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.upstream.internal.record.draft.Draft;
import epsim.upstream.internal.record.draft.Outline;
import epsim.upstream.internal.record.log.Callers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An outline with its names chosen, its loops folded, and its threads that are alike made copies of one. */
final class Script {
    private static final int LONGEST_NAME = 40;

    private final Outline outline;
    private final Names names;
    private final Callers callers;
    private final Map<Integer, Long> routines;
    private final List<Node> nodes = new ArrayList<>();

    Script(Outline outline, Callers callers, Map<Integer, Long> routines) {
        this.outline = outline;
        this.callers = callers;
        this.routines = routines;
        names = new Names(outline);
    }

    /** Adds the peers and the steps. */
    Scenario build(ScenarioBuilder scenario) {
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>(names.all());
        copies().forEach(group -> groups.put(Names.take(nameOf(group.get(0)), taken), group));
        Renderer renderer = renderer(groups);
        List<Node> setup = new ArrayList<>(Lists.transform(outline.mutexes(), renderer::mutex));
        setup.addAll(renderer.render(outline.setup(), Names.MAIN));
        List<Scenario.Peer> peers = new ArrayList<>();
        outline.peers()
                .forEach((peer, drafts) -> peers.add(
                        new Scenario.Peer(names.of(peer).orElseThrow(), keep(renderer.render(drafts, Names.MAIN)))));
        List<Scenario.ThreadSpec> threads = new ArrayList<>();
        groups.forEach((name, group) -> threads.add(new Scenario.ThreadSpec(
                name,
                group.size(),
                keep(group.stream()
                        .map(thread -> render(renderer, thread))
                        .reduce(Node::with)
                        .orElseThrow()))));
        return scenario.peers(peers)
                .setup(keep(setup))
                .threads(threads)
                .teardown(keep(renderer.render(outline.teardown(), Names.MAIN)))
                .build();
    }

    /** Every step that {@link #build} has made, those inside blocks too. */
    Stream<Node> nodes() {
        return nodes.stream().flatMap(Node::flattened);
    }

    private List<Step> keep(List<Node> more) {
        nodes.addAll(more);
        return Node.steps(more);
    }

    private List<Node> render(Renderer renderer, int thread) {
        return renderer.render(requireNonNull(outline.threads().get(thread)), thread);
    }

    private Renderer renderer(Map<String, List<Integer>> groups) {
        Map<Integer, Name.Owner> owners = new HashMap<>();
        groups.forEach((name, group) -> group.forEach(thread -> owners.put(
                thread, new Name.Owner(name, group.size() == 1 ? Name.Owner.ONLY_COPY : group.indexOf(thread)))));
        return new Renderer(outline, names, callers, owners);
    }

    /** A wait for a thread is for all its copies, so those must also be waited for together. */
    private Collection<List<Integer>> copies() {
        Map<String, List<Integer>> apart = new LinkedHashMap<>();
        outline.threads().keySet().forEach(thread -> apart.put("thread-" + thread, List.of(thread)));
        Renderer renderer = renderer(apart);
        SetMultimap<Draft, Draft> before = HashMultimap.create();
        SetMultimap<Draft, Draft> during = HashMultimap.create();
        outline.all().forEach(draft -> {
            draft.after.forEach(source -> before.put(source, draft));
            draft.until.forEach(source -> during.put(source, draft));
        });
        Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
        outline.threads().forEach((thread, drafts) -> {
            Draft last = Iterables.getLast(drafts);
            List<Object> likeness = List.of(Node.steps(render(renderer, thread)), before.get(last), during.get(last));
            groups.computeIfAbsent(likeness, unused -> new ArrayList<>()).add(thread);
        });
        return groups.values();
    }

    /** After the function that it starts in or, if that is a library's, the one that makes its first call. */
    private String nameOf(int thread) {
        Long routine = routines.get(thread);
        if (routine == null) {
            return "main-thread";
        }
        return Stream.concat(
                        callers.at(routine).stream().reduce((inner, outer) -> outer).stream(),
                        callers.of(requireNonNull(outline.threads().get(thread)).get(0).frames).stream())
                .map(caller -> caller.function().replaceFirst(".*::", ""))
                .filter(name ->
                        name.matches("[A-Za-z]\\w{0," + LONGEST_NAME + "}") && !name.startsWith("execute_native_"))
                .findFirst()
                .orElse("thread");
    }
}
