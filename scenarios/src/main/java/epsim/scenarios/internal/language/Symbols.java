package epsim.scenarios.internal.language;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import epsim.models.Parameter;
import epsim.models.Provider;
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

    /** A name that a step gives; {@code part} is where to point at it. */
    record Definition(String name, String kind, Object part) {}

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
        if (step instanceof Call.Own own) {
            List<Definition> definitions = new ArrayList<>();
            for (Parameter parameter : own.declaration(provider, origin).parameters()) {
                String text =
                        Values.withDefaults(List.of(parameter), own.arguments()).get(parameter.name());
                if (text != null && parameter.type() instanceof Parameter.Defines defines) {
                    Object name = Values.parse(parameter, text, problem -> origin.error(text, problem));
                    definitions.add(new Definition((String) name, defines.kind(), text));
                }
            }
            return definitions;
        }
        return commonDefinition(step).stream().toList();
    }

    private static Optional<Definition> commonDefinition(Step step) {
        if (step instanceof Call.OpenDomain open) {
            return defines(open.name(), Kinds.DOMAIN);
        } else if (step instanceof Call.OpenCq open) {
            return defines(open.name(), Kinds.CQ);
        } else if (step instanceof Call.OpenAv open) {
            return defines(open.name(), Kinds.AV);
        } else if (step instanceof Call.OpenEq open) {
            return defines(open.name(), Kinds.EQ);
        } else if (step instanceof Call.OpenEndpoint open) {
            return defines(open.name(), Kinds.ENDPOINT);
        } else if (step instanceof Call.RegisterMemory register) {
            return defines(register.name(), Kinds.MR);
        } else if (step instanceof Call.Post post) {
            return post.name().flatMap(name -> defines(name, Kinds.OPERATION));
        } else if (step instanceof Step.Allocate allocate) {
            return defines(allocate.name(), Kinds.BUFFER);
        } else if (step instanceof Step.NewMutex mutex) {
            return defines(mutex.name(), Kinds.MUTEX);
        }
        return step instanceof Step.Signal signal ? defines(signal.name(), Kinds.SIGNAL) : Optional.empty();
    }

    private static Optional<Definition> defines(String name, String kind) {
        return Optional.of(new Definition(name, kind, name));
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
                define(step instanceof Step.Signal ? MAIN : scope, definition, step);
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
            if (rival != null
                    && (!rival.kind().equals(symbol.kind()) || rival.isProviders() != step instanceof Call.Own)) {
                throw origin.error(
                        definition.part(),
                        "'" + name + "' already names another kind of thing (" + rival.kind()
                                + "). Rename one of them.");
            }
        }
        scope(scope).put(name, symbol);
    }

    private Map<String, Symbol> scope(String name) {
        return requireNonNull(scopes.get(name), name);
    }
}
