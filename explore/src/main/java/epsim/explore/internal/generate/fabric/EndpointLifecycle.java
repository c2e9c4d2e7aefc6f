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
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One endpoint from its open to its close. */
final class EndpointLifecycle {
    private static final int MOST_MOVES = 12;
    private static final long BUFFER_BYTES = 1 << 20;

    /** A provider's step for {@code fi_getopt} and {@code fi_setopt}, which the manual allows before {@code fi_enable}. */
    private static final String OPTION_STEP = "multi-receive-option";

    /** The steps that define the endpoint and its memory. They stay in one thread. */
    final List<Step> opening = new ArrayList<>();

    final Surroundings at;

    private final Choices choices;
    private final UsageProfile usage;
    private final SharedObjects.Bindings bound;
    private final Counting counting;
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
        counting = new Counting(at);
        traffic = new Traffic(at, buffer.map(Name::of), counting);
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

    /** What the owner frees after its own close, which drops receives without a completion. */
    List<Step> freeingReceives() {
        return traffic.untouchedReceives().stream()
                .filter(unused -> usage.has(Behaviour.OWNS_MEMORY) && !usage.predictable())
                .map(receive -> Step.of(StepKind.FREE, Keys.MEMORY, receive))
                .toList();
    }

    private void open() {
        buffer.ifPresent(
                memory -> opening.add(Step.making(StepKind.ALLOCATE, memory).with(Keys.CAPACITY, BUFFER_BYTES)));
        region.ifPresent(mr -> opening.add(registration(mr, buffer.orElseThrow())));
        target.ifPresent(memory -> opening.addAll(memory.opening()));
        listening.ifPresent(listener -> opening.addAll(listener.opening()));
        boolean late = usage.has(Behaviour.ENABLES_LATE);
        opening.add(counting.bindIn(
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
            if (usage.ownSteps().contains(OPTION_STEP) && !usage.predictable() && choices.chance(30)) {
                at.use()
                        .add(Step.own(
                                OPTION_STEP,
                                Map.of("endpoint", at.endpoint().simple(), "set", String.valueOf(choices.chance(50)))));
            }
            at.use().add(Step.of(StepKind.ENABLE, Keys.ENDPOINT, at.endpoint()));
        }
        if (bound.isConnected()) {
            traffic.connect();
        }
    }

    private Moves possibleMoves() {
        Moves moves = new Moves();
        moves.offer(3, !usage.predictable(), () -> at.use().add(new Polls(choices, usage).of(bound)));
        traffic.offerTo(moves);
        new Exchange(at, traffic).offerTo(moves);
        new Peeks(at).offerTo(moves);
        moves.offer(3, usage.has(Behaviour.PAUSES), at::pause);
        moves.offer(3, usage.has(Behaviour.REGISTERS_BRIEFLY), this::registerBriefly);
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

    private void registerBriefly() {
        String memory = at.names().next("buf");
        String mr = at.names().next("mr");
        at.use().add(Step.making(StepKind.ALLOCATE, memory).with(Keys.CAPACITY, BUFFER_BYTES));
        at.use()
                .add(Step.of(StepKind.REPEAT, Keys.TIMES, at.someCount())
                        .withBodies(List.of(
                                List.of(registration(mr, memory), Step.of(StepKind.CLOSE, Keys.OBJECT, Name.of(mr))))));
    }

    private Step registration(String mr, String memory) {
        return Step.making(StepKind.REGISTER_MEMORY, mr)
                .with(Keys.DOMAIN, bound.domain())
                .with(Keys.REGISTERED, Name.of(memory));
    }

    private void closeTooEarly() {
        at.use().add(SharedObjects.refusedClose(choices.pick(bound.all())));
    }

    /** Left to chance, the failure would mostly strike one of the many allocations of the setup. */
    private void runOutOfMemory() {
        at.use().add(Step.faultPoint(Heap.ALLOCATION_FAILS, 1));
        if (at.sometimes(Behaviour.PAUSES)) {
            at.pause();
        }
    }
}
