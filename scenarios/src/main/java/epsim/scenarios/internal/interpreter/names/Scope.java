package epsim.scenarios.internal.interpreter.names;

import epsim.scenarios.internal.interpreter.play.CompiledScenario;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.check.Symbol;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Resolves the names that the steps of one thread use. They have been checked, so each exists. */
public record Scope(ScenarioIndex index, String name) {
    public Traits traits() {
        return index.traits;
    }

    public Reference reference(Name target) {
        if (target.owner().isPresent()) {
            return foreign(target.owner().get(), target.simple());
        }
        OptionalInt outer = index.symbols.find(Symbols.MAIN, target.simple()).stream()
                .mapToInt(Symbol::index)
                .findFirst();
        return index.symbols
                .find(name, target.simple())
                .filter(own -> !name.equals(Symbols.MAIN))
                .<Reference>map(own -> new Reference.Own(own.index(), outer))
                .orElseGet(() ->
                        new Reference.Fixed(new ScenarioIndex.Copies(CompiledScenario.MAIN, 1), outer.orElseThrow()));
    }

    @Nullable
    public Reference reference(Optional<Name> target) {
        return target.map(this::reference).orElse(null);
    }

    public Definition definition(String simple) {
        return new Definition(
                simple, index.symbols.find(name, simple).orElseThrow().index(), index.traits.isClosedInThreads(simple));
    }

    /** The place of a peer among the scenario's. */
    public int peer(Name peer) {
        return index.copiesOf(peer.simple()).first() - 1;
    }

    public String kindOf(Name target) {
        return index.symbols
                .find(target.owner().map(Name.Owner::thread).orElse(name), target.simple())
                .or(() -> index.symbols.find(Symbols.MAIN, target.simple()))
                .orElseThrow()
                .kind();
    }

    public WaitCondition condition(Name target) {
        return switch (kindOf(target)) {
            case Kinds.THREAD, Kinds.PEER -> new WaitCondition.Ended(index.copiesOf(target.simple()));
            case Kinds.SIGNAL -> new WaitCondition.Raised(reference(target));
            default -> new WaitCondition.Completed(reference(target));
        };
    }

    private Reference foreign(Name.Owner owner, String simple) {
        // Teardown comes after every thread, and a peer shares no memory with them.
        if (index.copiesOf(name).first() > index.scenario.peers().size()) {
            index.traits.handOver(owner.thread(), simple);
        }
        ScenarioIndex.Copies copies = index.copiesOf(owner.thread());
        return new Reference.Fixed(
                owner.copy() < 0 ? copies : new ScenarioIndex.Copies(copies.first() + owner.copy(), 1),
                index.symbols.find(owner.thread(), simple).orElseThrow().index());
    }
}
