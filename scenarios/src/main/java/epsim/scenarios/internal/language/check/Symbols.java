package epsim.scenarios.internal.language.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Step.Definition;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every name that a scenario defines: those of the whole scenario, and those of each thread or peer. */
public final class Symbols {
    /** The scope of {@code setup} and {@code teardown}, and the name of the thread that runs them. */
    public static final String MAIN = "main";

    private final Map<String, Map<String, Symbol>> scopes = new LinkedHashMap<>();
    private final Map<String, Integer> copies = new LinkedHashMap<>();
    private final Origin origin;
    private final Provider provider;

    Symbols(Scenario scenario, Provider provider) {
        this.origin = scenario.origin();
        this.provider = provider;
        scopes.put(MAIN, new LinkedHashMap<>());
        scenario.peers().forEach(peer -> addScope(peer.name(), Kinds.PEER, 1));
        scenario.threads().forEach(thread -> addScope(thread.name(), Kinds.THREAD, thread.copies()));
        collect(MAIN, scenario.setup());
        collect(MAIN, scenario.teardown());
        scenario.peers().forEach(peer -> collect(peer.name(), peer.steps()));
        scenario.threads().forEach(thread -> collect(thread.name(), thread.steps()));
    }

    /** The symbols of {@link #MAIN}, a thread or a peer, in the order of their indexes. */
    public Collection<Symbol> in(String scope) {
        return scope(scope).values();
    }

    public Optional<Symbol> find(String scope, String name) {
        return Optional.ofNullable(scope(scope).get(name));
    }

    /** The number of copies of each thread, and 1 for each peer. */
    Map<String, Integer> copies() {
        return copies;
    }

    List<Definition> definitionsOf(Step step) {
        if (!step.isOwn()) {
            return step.definition().stream().toList();
        }
        List<Definition> definitions = new ArrayList<>();
        for (Parameter parameter : step.parameters(provider, origin)) {
            String text =
                    Values.withDefaults(List.of(parameter), step.arguments()).get(parameter.name());
            if (text != null && parameter.type() instanceof Parameter.Defines defines) {
                String name = (String) Values.parse(parameter, text, problem -> origin.error(text, problem));
                definitions.add(new Definition(name, defines.kind(), true));
            }
        }
        return definitions;
    }

    private void addScope(String name, String kind, int count) {
        if (scopes.putIfAbsent(name, new LinkedHashMap<>()) != null) {
            String holder = name.equals(MAIN) ? "the thread that runs 'setup'" : "another thread or peer";
            throw origin.error(
                    name, "the name '" + name + "' is repeated: " + holder + " has it. Rename this " + kind + ".");
        }
        copies.put(name, count);
        scope(MAIN).put(name, new Symbol(name, kind, scope(MAIN).size(), List.of()));
    }

    private void collect(String scope, List<Step> steps) {
        for (Step step : Steps.flatten(steps)) {
            for (Definition definition : definitionsOf(step)) {
                define(step.kind() == StepKind.SIGNAL ? MAIN : scope, definition, step);
            }
        }
    }

    private void define(String scope, Definition definition, Step step) {
        String name = definition.name();
        Optional<Symbol> earlier = find(scope, name);
        Symbol symbol = new Symbol(
                name,
                definition.kind(),
                earlier.map(Symbol::index).orElse(scope(scope).size()),
                ImmutableList.<Step>builder()
                        .addAll(earlier.map(Symbol::definitions).orElse(List.of()))
                        .add(step)
                        .build());
        // A thread's name may hide one of the whole scenario, so those must be of one kind too.
        for (String other : scope.equals(MAIN) ? scopes.keySet() : List.of(scope, MAIN)) {
            Symbol rival = scope(other).get(name);
            if (rival != null && (!rival.kind().equals(symbol.kind()) || rival.isProviders() != definition.own())) {
                throw origin.error(
                        spellingOf(name, step),
                        "'" + name + "' already names another kind of thing (" + rival.kind()
                                + "). Rename one of them.");
            }
        }
        scope(scope).put(name, symbol);
    }

    /** What an error points at. An own step holds a name as it is spelt, so its accents may not be composed yet. */
    private static String spellingOf(String name, Step step) {
        return !step.isOwn()
                ? name
                : step.arguments().values().stream()
                        .filter(text ->
                                !text.equals(name) && Values.composed(text).equals(name))
                        .findFirst()
                        .orElse(name);
    }

    private Map<String, Symbol> scope(String name) {
        return requireNonNull(scopes.get(name), name);
    }
}
