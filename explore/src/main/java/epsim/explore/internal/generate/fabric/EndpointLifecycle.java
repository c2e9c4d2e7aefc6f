package epsim.explore.internal.generate.fabric;

import epsim.core.Heap;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One endpoint from its open to its close. */
final class EndpointLifecycle {
    private static final int MOST_MOVES = 12;
    private static final long BUFFER_BYTES = 1 << 20;

    final String name;

    /** The steps that define the endpoint and its memory. They stay in one thread. */
    final List<Step> opening = new ArrayList<>();

    final List<Step> use = new ArrayList<>();
    final Traffic traffic;

    private final Choices choices;
    private final UsageProfile usage;
    private final SharedObjects.Bindings bound;
    private final Name self;
    private final Optional<String> buffer;
    private final Optional<String> region;

    EndpointLifecycle(
            Choices choices,
            UsageProfile usage,
            UniqueNames names,
            SharedObjects.Bindings bound,
            Traffic.Partners partners) {
        this.choices = choices;
        this.usage = usage;
        this.bound = bound;
        name = names.next("ep");
        self = Name.of(name);
        buffer = usage.has(Behaviour.OWNS_MEMORY) ? Optional.of(names.next("buf")) : Optional.empty();
        region = buffer.filter(unused -> choices.chance(50)).map(unused -> names.next("mr"));
        traffic = new Traffic(
                choices, usage, names, new Traffic.Source(self, bound, buffer.map(Name::of)), partners, use);
        open();
        for (int moves = 0; moves < MOST_MOVES && choices.chance(moves == 0 ? 90 : 78); moves++) {
            possibleMoves().runOne(choices);
        }
        if (usage.predictable()) {
            traffic.awaitAll();
        }
    }

    /** Closes the endpoint, and only then gives up its memory. {@code naming} says how the closer sees an object. */
    List<Step> closing(Function<String, Name> naming) {
        List<Step> steps = new ArrayList<>(List.of(Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(name))));
        region.ifPresent(mr -> steps.add(Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(mr))));
        buffer.ifPresent(memory -> steps.add(Step.of(StepKind.FREE, Keys.MEMORY, naming.apply(memory))));
        return steps;
    }

    private void open() {
        buffer.ifPresent(
                memory -> opening.add(Step.making(StepKind.ALLOCATE, memory).with(Keys.CAPACITY, BUFFER_BYTES)));
        region.ifPresent(mr -> opening.add(Step.making(StepKind.REGISTER_MEMORY, mr)
                .with(Keys.DOMAIN, bound.domain())
                .with(Keys.REGISTERED, Name.of(buffer.orElseThrow()))));
        boolean late = usage.has(Behaviour.ENABLES_LATE);
        opening.add(Step.making(StepKind.OPEN_ENDPOINT, name)
                .with(Keys.DOMAIN, bound.domain())
                .with(Keys.TX_CQ, bound.txCq())
                .with(Keys.RX_CQ, bound.rxCq())
                .withOptional(Keys.BOUND_AV, bound.av())
                .withOptional(Keys.BOUND_EQ, bound.eq())
                .withOptional(Keys.TYPE, Optional.of(bound.type()).filter(type -> bound.isConnected()))
                .with(Keys.ENABLED, !late));
        if (late) {
            use.add(Step.of(StepKind.ENABLE, Keys.ENDPOINT, self));
        }
        if (bound.isConnected()) {
            traffic.connect();
        }
    }

    private Moves possibleMoves() {
        Moves moves = new Moves();
        moves.offer(3, !usage.predictable(), () -> use.add(new Polls(choices, usage).of(bound)));
        traffic.offerTo(moves);
        moves.offer(1, usage.has(Behaviour.BLOCKS) && !usage.predictable(), this::signal);
        moves.offer(1, usage.has(Behaviour.CLOSES_TOO_EARLY) && usage.controlCallsSucceed(), this::closeTooEarly);
        moves.offer(2, usage.faultPoints().contains(Heap.ALLOCATION_FAILS), this::runOutOfMemory);
        return moves;
    }

    private void signal() {
        use.add(Step.of(StepKind.SIGNAL_CQ, Keys.CQ, bound.txCq()));
    }

    private void closeTooEarly() {
        use.add(SharedObjects.refusedClose(choices.pick(bound.all())));
    }

    /** Left to chance, the failure would mostly strike one of the many allocations of the setup. */
    private void runOutOfMemory() {
        use.add(Step.faultPoint(Heap.ALLOCATION_FAILS, 1));
    }
}
