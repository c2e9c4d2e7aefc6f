package epsim.explore.internal.generate.fabric;

import epsim.core.Heap;
import epsim.explore.internal.generate.Choices;
import epsim.explore.internal.generate.fabric.Style.Habit;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One endpoint from its open to its close. */
final class Life {
    private static final int MOST_ACTIONS = 12;
    private static final long BUFFER_BYTES = 1 << 20;

    final String name;

    /** The steps that define the endpoint and its memory. They stay in one thread. */
    final List<Step> opening = new ArrayList<>();

    final List<Step> use = new ArrayList<>();
    final Traffic traffic;

    private final Choices choices;
    private final Style style;
    private final Resources.Bindings bound;
    private final Name self;
    private final Optional<String> buffer;
    private final Optional<String> region;

    Life(Choices choices, Style style, Names names, Resources.Bindings bound, Traffic.Partners partners) {
        this.choices = choices;
        this.style = style;
        this.bound = bound;
        name = names.next("ep");
        self = Name.of(name);
        buffer = style.has(Habit.OWNS_MEMORY) ? Optional.of(names.next("buf")) : Optional.empty();
        region = buffer.filter(unused -> choices.chance(50)).map(unused -> names.next("mr"));
        traffic = new Traffic(
                choices, style, names, new Traffic.Source(self, bound, buffer.map(Name::of)), partners, use);
        open();
        for (int actions = 0; actions < MOST_ACTIONS && choices.chance(actions == 0 ? 90 : 78); actions++) {
            possibleActions().runOne(choices);
        }
        if (style.predictable()) {
            traffic.awaitAll();
        }
    }

    /** Closes the endpoint, and only then gives up its memory. {@code naming} says how the closer sees an object. */
    List<Step> closing(Function<String, Name> naming) {
        List<Step> steps = new ArrayList<>(List.of(new Call.Close(naming.apply(name), false)));
        region.ifPresent(mr -> steps.add(new Call.Close(naming.apply(mr), false)));
        buffer.ifPresent(memory -> steps.add(new Step.Free(naming.apply(memory))));
        return steps;
    }

    private void open() {
        buffer.ifPresent(memory -> opening.add(new Step.Allocate(memory, BUFFER_BYTES)));
        region.ifPresent(mr -> opening.add(new Call.RegisterMemory(mr, bound.domain(), Name.of(buffer.orElseThrow()))));
        boolean late = style.has(Habit.ENABLES_LATE);
        opening.add(new Call.OpenEndpoint(
                name,
                bound.domain(),
                Optional.of(bound.txCq()),
                Optional.of(bound.rxCq()),
                bound.av(),
                bound.eq(),
                Optional.of(bound.type()).filter(type -> bound.isConnected()),
                !late));
        if (late) {
            use.add(new Call.Enable(self));
        }
        if (bound.isConnected()) {
            traffic.connect();
        }
    }

    private Actions possibleActions() {
        Actions actions = new Actions();
        actions.offer(3, !style.predictable(), () -> use.add(new Polls(choices, style).of(bound)));
        traffic.offerTo(actions);
        actions.offer(1, style.has(Habit.BLOCKS) && !style.predictable(), this::signal);
        actions.offer(1, style.has(Habit.CLOSES_TOO_EARLY) && style.controlCallsSucceed(), this::closeTooEarly);
        actions.offer(2, style.faultPoints().contains(Heap.ALLOCATION_FAILS), this::runOutOfMemory);
        return actions;
    }

    private void signal() {
        use.add(new Call.SignalCq(bound.txCq()));
    }

    private void closeTooEarly() {
        use.add(Resources.refusedClose(choices.pick(bound.all())));
    }

    /** Left to chance, the failure would mostly strike one of the many allocations of the setup. */
    private void runOutOfMemory() {
        use.add(new Fault.Point(Heap.ALLOCATION_FAILS, 1));
    }
}
