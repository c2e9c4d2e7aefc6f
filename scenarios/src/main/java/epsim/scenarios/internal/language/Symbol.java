package epsim.scenarios.internal.language;

import java.util.List;

/**
 * What a name stands for in one scope.
 *
 * @param kind one of {@link Kinds}, or a provider's own
 * @param index its place among the symbols of its scope
 * @param definitions the steps that make it; none for a thread or a peer
 */
public record Symbol(String name, String kind, int index, List<Step> definitions) {
    public Symbol {
        definitions = List.copyOf(definitions);
    }

    /** Whether a provider's own step makes it, so that only such steps can use it. */
    boolean isProviders() {
        return !definitions.isEmpty() && definitions.get(0).isOwn();
    }
}
