package epsim.scenarios.internal.interpreter;

import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Symbol;
import epsim.scenarios.internal.language.Symbols;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Resolves the names that the steps of one thread use. They have been checked, so each exists. */
record Scope(Plan plan, String name) {
    Reference reference(Name target) {
        if (target.owner().isPresent()) {
            return foreign(target.owner().get(), target.simple());
        }
        OptionalInt outer = plan.symbols.find(Symbols.MAIN, target.simple()).stream()
                .mapToInt(Symbol::index)
                .findFirst();
        return plan.symbols
                .find(name, target.simple())
                .filter(own -> !name.equals(Symbols.MAIN))
                .<Reference>map(own -> new Reference.Own(own.index(), outer))
                .orElseGet(() -> new Reference.Fixed(new Plan.Actors(Plan.MAIN, 1), outer.orElseThrow()));
    }

    @Nullable
    Reference reference(Optional<Name> target) {
        return target.map(this::reference).orElse(null);
    }

    Definition definition(String simple) {
        return new Definition(
                simple, plan.symbols.find(name, simple).orElseThrow().index(), plan.traits.isClosedInThreads(simple));
    }

    /** The place of a peer among the scenario's. */
    int peer(Name peer) {
        return plan.actorsOf(peer.simple()).first() - 1;
    }

    String kindOf(Name target) {
        return plan.symbols
                .find(target.owner().map(Name.Owner::thread).orElse(name), target.simple())
                .or(() -> plan.symbols.find(Symbols.MAIN, target.simple()))
                .orElseThrow()
                .kind();
    }

    Goal goal(Name target) {
        return switch (kindOf(target)) {
            case Kinds.THREAD, Kinds.PEER -> new Goal.Ended(plan.actorsOf(target.simple()));
            case Kinds.SIGNAL -> new Goal.Raised(reference(target));
            default -> new Goal.Completed(reference(target));
        };
    }

    private Reference foreign(Name.Owner owner, String simple) {
        // Teardown comes after every thread, and a peer shares no memory with them.
        if (plan.actorsOf(name).first() > plan.scenario.peers().size()) {
            plan.traits.handOver(owner.thread(), simple);
        }
        Plan.Actors copies = plan.actorsOf(owner.thread());
        return new Reference.Fixed(
                owner.copy() < 0 ? copies : new Plan.Actors(copies.first() + owner.copy(), 1),
                plan.symbols.find(owner.thread(), simple).orElseThrow().index());
    }
}
