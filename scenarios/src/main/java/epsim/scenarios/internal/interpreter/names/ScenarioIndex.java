package epsim.scenarios.internal.interpreter.names;

import static java.util.Objects.requireNonNull;

import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.play.CompiledScenario;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.check.DomainEndpoints;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What is known of a checked scenario before any of its steps is compiled. */
public final class ScenarioIndex {
    public final Scenario scenario;
    public final Provider provider;
    final Symbols symbols;
    final Traits traits;
    public final DomainEndpoints domainEndpoints;
    private final List<Scenario.ThreadSpec> threads = new ArrayList<>();
    private final Map<String, Copies> copiesByThread = new LinkedHashMap<>();

    /** The numbers of the copies of one thread. */
    record Copies(int first, int count) {}

    public ScenarioIndex(Scenario scenario, Provider provider, Symbols symbols) {
        this.scenario = scenario;
        this.provider = provider;
        this.symbols = symbols;
        traits = new Traits(scenario);
        domainEndpoints = new DomainEndpoints(scenario);
        threads.add(new Scenario.ThreadSpec(Symbols.MAIN, 1, scenario.setup()));
        scenario.peers().forEach(peer -> threads.add(new Scenario.ThreadSpec(peer.name(), 1, peer.steps())));
        threads.addAll(scenario.threads());
        int next = CompiledScenario.MAIN;
        for (Scenario.ThreadSpec thread : threads) {
            copiesByThread.put(thread.name(), new Copies(next, thread.copies()));
            next += thread.copies();
        }
    }

    /** The main thread, the peers and the threads, in the order of their numbers. */
    public List<Scenario.ThreadSpec> threads() {
        return threads;
    }

    Copies copiesOf(String thread) {
        return requireNonNull(copiesByThread.get(thread), thread);
    }

    /** For each name of a thread, whether others take its object. It is known once every step's names are resolved. */
    public List<Boolean> sharedVariables(String thread) {
        return symbols.in(thread).stream()
                .map(symbol -> symbol.kind().equals(Kinds.SIGNAL) || traits.isHandedOver(thread, symbol.name()))
                .toList();
    }
}
