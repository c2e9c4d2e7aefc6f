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

    /** The steps that define the endpoint and its memory. They stay in one thread. */
    final List<Step> opening = new ArrayList<>();

    final Surroundings at;

    private final Choices choices;
    private final UsageProfile usage;
    private final SharedObjects.Bindings bound;
    private final Traffic traffic;
    private final Optional<String> buffer;
    private final Optional<String> region;
    private final Optional<TargetMemory> target;
    private final Optional<Listening> listening;

    EndpointLifecycle(
            Choices choices,
            UsageProfile usage,
            UniqueNames names,
            SharedObjects.Bindings bound,
            Surroundings.Partners partners) {
        this.choices = choices;
        this.usage = usage;
        this.bound = bound;
        at = new Surroundings(
                choices,
                usage,
                names,
                Name.of(names.next("ep")),
                bound,
                partners,
                new ArrayList<>(),
                new ArrayList<>());
        buffer = usage.has(Behaviour.OWNS_MEMORY) ? Optional.of(names.next("buf")) : Optional.empty();
        region = buffer.filter(unused -> choices.chance(50)).map(unused -> names.next("mr"));
        target = usage.has(Behaviour.IS_TARGET) ? Optional.of(new TargetMemory(at)) : Optional.empty();
        listening = partners.calls() ? Optional.of(new Listening(at)) : Optional.empty();
        traffic = new Traffic(at, buffer.map(Name::of));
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
        List<Step> steps = new ArrayList<>(List.of(
                Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(at.endpoint().simple()))));
        region.ifPresent(mr -> steps.add(Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(mr))));
        buffer.ifPresent(memory -> steps.add(Step.of(StepKind.FREE, Keys.MEMORY, naming.apply(memory))));
        target.ifPresent(memory -> steps.addAll(memory.closing(naming)));
        listening.ifPresent(listener -> steps.addAll(listener.closing(naming)));
        return steps;
    }

    private void open() {
        buffer.ifPresent(
                memory -> opening.add(Step.making(StepKind.ALLOCATE, memory).with(Keys.CAPACITY, BUFFER_BYTES)));
        region.ifPresent(mr -> opening.add(Step.making(StepKind.REGISTER_MEMORY, mr)
                .with(Keys.DOMAIN, bound.domain())
                .with(Keys.REGISTERED, Name.of(buffer.orElseThrow()))));
        target.ifPresent(memory -> opening.addAll(memory.opening()));
        listening.ifPresent(listener -> opening.addAll(listener.opening()));
        boolean late = usage.has(Behaviour.ENABLES_LATE);
        opening.add(withCounter(
                Step.making(StepKind.OPEN_ENDPOINT, at.endpoint().simple())
                        .with(Keys.DOMAIN, bound.domain())
                        .with(Keys.TX_CQ, bound.txCq())
                        .with(Keys.RX_CQ, bound.rxCq())
                        .withOptional(Keys.BOUND_AV, bound.av())
                        .withOptional(Keys.BOUND_EQ, bound.eq())
                        .withOptional(Keys.TYPE, Optional.of(bound.type()).filter(type -> bound.isConnected()))
                        .withOptional(Keys.REQUEST_OF, listening.map(listener -> listener.listener))
                        .with(Keys.ENABLED, !late)));
        if (late) {
            at.use().add(Step.of(StepKind.ENABLE, Keys.ENDPOINT, at.endpoint()));
        }
        if (bound.isConnected()) {
            traffic.connect();
        }
    }

    /** A counter always counts sends, so that the application knows a value that it will reach. */
    private Step withCounter(Step endpoint) {
        if (bound.counter().isEmpty()) {
            return endpoint;
        }
        return endpoint.withOptional(Keys.SEND_COUNTER, bound.counter())
                .withOptional(Keys.RECEIVE_COUNTER, bound.counter().filter(unused -> choices.chance(50)))
                .withOptional(Keys.RMA_COUNTER, bound.counter().filter(unused -> choices.chance(50)))
                .withOptional(
                        Keys.TARGET_COUNTER,
                        bound.counter().filter(unused -> target.isPresent() && choices.chance(50)));
    }

    private Moves possibleMoves() {
        Moves moves = new Moves();
        moves.offer(3, !usage.predictable(), () -> at.use().add(new Polls(choices, usage).of(bound)));
        traffic.offerTo(moves);
        new Peeks(at).offerTo(moves);
        target.ifPresent(memory -> memory.offerTo(moves, traffic));
        listening.ifPresent(listener -> listener.offerTo(moves));
        moves.offer(1, usage.has(Behaviour.BLOCKS) && !usage.predictable(), this::signal);
        // If its peer dies first, an endpoint that waits for a request is never opened, and holds nothing.
        boolean isSurelyOpen = usage.controlCallsSucceed() && (listening.isEmpty() || !usage.peerFaults());
        moves.offer(1, usage.has(Behaviour.CLOSES_TOO_EARLY) && isSurelyOpen, this::closeTooEarly);
        moves.offer(2, usage.faultPoints().contains(Heap.ALLOCATION_FAILS), this::runOutOfMemory);
        return moves;
    }

    private void signal() {
        at.use().add(Step.of(StepKind.SIGNAL_CQ, Keys.CQ, bound.txCq()));
    }

    private void closeTooEarly() {
        at.use().add(SharedObjects.refusedClose(choices.pick(bound.all())));
    }

    /** Left to chance, the failure would mostly strike one of the many allocations of the setup. */
    private void runOutOfMemory() {
        at.use().add(Step.faultPoint(Heap.ALLOCATION_FAILS, 1));
    }
}
