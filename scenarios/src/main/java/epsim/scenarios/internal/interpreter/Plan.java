package epsim.scenarios.internal.interpreter;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import epsim.models.Provider;
import epsim.scenarios.internal.language.DomainEndpoints;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Symbols;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that the runs of a scenario have in common. Actors are numbered: the main thread, the peers, the threads. */
final class Plan {
    static final int MAIN = 0;

    final Scenario scenario;
    final Provider provider;
    final Symbols symbols;
    final Traits traits;
    final DomainEndpoints domainEndpoints;
    final ImmutableList<Role> roles;
    final Action teardown;
    final ImmutableList<Consumer<Run>> faults;
    private final Map<String, Actors> actorsByScope = new LinkedHashMap<>();

    /**
     * One actor.
     *
     * @param prefix stands before the names of its objects in reports
     * @param sharedSlots for each of its symbols, whether other threads take it from there while they run
     */
    record Role(String name, String prefix, List<Boolean> sharedSlots, Action body) {}

    /** The actors that are the copies of one thread. */
    record Actors(int first, int count) {}

    Plan(Scenario scenario, Provider provider, Symbols symbols) {
        this.scenario = scenario;
        this.provider = provider;
        this.symbols = symbols;
        traits = new Traits(scenario);
        domainEndpoints = new DomainEndpoints(scenario);
        List<Scenario.ThreadSpec> threads = new ArrayList<>();
        threads.add(new Scenario.ThreadSpec(Symbols.MAIN, 1, scenario.setup()));
        scenario.peers().forEach(peer -> threads.add(new Scenario.ThreadSpec(peer.name(), 1, peer.steps())));
        threads.addAll(scenario.threads());
        int next = MAIN;
        for (Scenario.ThreadSpec thread : threads) {
            actorsByScope.put(thread.name(), new Actors(next, thread.copies()));
            next += thread.copies();
        }
        // Bodies come first, because resolving their names is what shows which slots are shared.
        List<Action> bodies = threads.stream()
                .map(thread -> new StepCompiler(new Scope(this, thread.name())).sequence(thread.steps()))
                .toList();
        StepCompiler main = new StepCompiler(new Scope(this, Symbols.MAIN));
        teardown = main.sequence(scenario.teardown());
        faults = scenario.faults().stream().map(main::possible).collect(toImmutableList());
        roles = IntStream.range(0, threads.size())
                .boxed()
                .flatMap(index -> roles(threads.get(index), bodies.get(index)))
                .collect(toImmutableList());
    }

    Actors actorsOf(String scope) {
        return requireNonNull(actorsByScope.get(scope), scope);
    }

    private Stream<Role> roles(Scenario.ThreadSpec thread, Action body) {
        List<Boolean> shared = symbols.in(thread.name()).stream()
                .map(symbol -> symbol.kind().equals(Kinds.SIGNAL) || traits.isHandedOver(thread.name(), symbol.name()))
                .toList();
        return IntStream.range(0, thread.copies())
                .mapToObj(thread::nameOf)
                .map(name -> new Role(name, name.equals(Symbols.MAIN) ? "" : name + ".", shared, body));
    }
}
