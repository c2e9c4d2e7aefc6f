package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.quote;

import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.check.Symbol;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Spells the names that one thread's steps use, as the runtime looks them up. */
record RuntimeNames(Scenario scenario, Symbols symbols, String scope) {
    String one(Name name) {
        return each(name).get(0);
    }

    Optional<String> one(Optional<Name> name) {
        return name.map(this::one);
    }

    /** More than one for {@code sender[*].ep}, and for a thread with copies. */
    List<String> each(Name name) {
        if (name.owner().isPresent()) {
            Name.Owner owner = name.owner().get();
            List<String> copies = copiesOf(owner.thread());
            return (owner.copy() < 0 ? copies : List.of(copies.get(owner.copy())))
                    .stream().map(copy -> quote(copy + "." + name.simple())).toList();
        }
        Symbol symbol = symbols.find(scope, name.simple())
                .or(() -> symbols.find(Symbols.MAIN, name.simple()))
                .orElseThrow();
        return switch (symbol.kind()) {
            case Kinds.THREAD, Kinds.PEER ->
                copiesOf(name.simple()).stream()
                        .map(copy -> quote("thread " + copy))
                        .toList();
            case Kinds.SIGNAL -> List.of(quote("signal " + name.simple()));
            default -> List.of(quote(name.simple()));
        };
    }

    String list(List<Name> names) {
        return CText.call(
                "NAMES", names.stream().flatMap(name -> each(name).stream()).toArray(String[]::new));
    }

    /** A peer as a place to send to, or as the victim of a fault. */
    static String peer(Name peer) {
        return quote(peer.simple());
    }

    private List<String> copiesOf(String name) {
        return scenario.threads().stream()
                .filter(thread -> thread.name().equals(name))
                .findFirst()
                .map(thread -> IntStream.range(0, thread.copies())
                        .mapToObj(thread::nameOf)
                        .toList())
                .orElse(List.of(name));
    }
}
