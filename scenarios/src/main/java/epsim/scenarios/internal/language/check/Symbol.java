package epsim.scenarios.internal.language.check;

import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Referent;
import epsim.scenarios.internal.language.Step;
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

    boolean canBe(Referent referent) {
        boolean peerAsThread = kind.equals(Kinds.PEER) && referent.kinds().contains(Kinds.THREAD);
        return (referent.kinds().contains(kind) || peerAsThread) && (referent.providers() || !isProviders());
    }

    /** Whether a provider's own step makes it, so that only such steps can use it. */
    boolean isProviders() {
        return !definitions.isEmpty() && definitions.get(0).isOwn();
    }
}
