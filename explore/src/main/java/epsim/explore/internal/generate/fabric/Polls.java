package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The ways in which an application reads its queues when it waits for nothing in particular. */
record Polls(Choices choices, UsageProfile usage) {
    static final Duration TIMEOUT = Duration.ofMillis(1);

    /** So long that the scheduler first lets everything else happen. */
    static final Step SLEEP = Step.of(StepKind.SLEEP, Keys.TIME, Duration.ofMillis(150));

    /** Keeps a blocked reader from waking hundreds of times during one sleep. */
    private static final Duration LONG_TIMEOUT = Duration.ofMillis(90);

    /** Some rounds of reads of an endpoint's queues. */
    Step of(SharedObjects.Bindings bound) {
        Step round = poll(bound.cqs(), bound.eq().stream().toList(), List.of(), blocks())
                .withAll(Keys.COUNTERS, some(bound.counter().stream().toList()));
        int times = choices.pick(List.of(1, 1, 1, 2, 4));
        return times == 1 ? round : repeated(times, round);
    }

    /** Each read lets the provider take one more step of a handshake or a long transfer. */
    Step betweenSleeps(SharedObjects.Bindings bound) {
        Step round = poll(bound.cqs(), bound.eq().stream().toList(), List.of(), false);
        return repeated(choices.pick(List.of(1, 2, 3, 6)), SLEEP, round);
    }

    /** Threads that only read queues, for as long as the workers work. */
    List<Scenario.ThreadSpec> threads(SharedObjects shared, UniqueNames names, List<Name> workers) {
        List<Name> cqs = shared.lastingCqs();
        List<Scenario.ThreadSpec> pollers = new ArrayList<>();
        if (workers.isEmpty() || cqs.isEmpty() || !usage.has(Behaviour.HAS_POLLERS) || !usage.isThreadSafe()) {
            return pollers;
        }
        do {
            List<Name> read = choices.chance(30) ? List.of(choices.pick(cqs)) : cqs;
            List<Name> eqs = choices.chance(70) ? shared.lastingEqs() : List.of();
            List<Step> steps = new ArrayList<>();
            steps.add(poll(read, eqs, workers, blocks()).withAll(Keys.COUNTERS, some(shared.lastingCounters())));
            if (choices.chance(50)) {
                steps.add(poll(read, eqs, List.of(), false));
            }
            pollers.add(new Scenario.ThreadSpec(names.next("poller"), 1, steps));
        } while (pollers.size() < 2 && choices.chance(15));
        return pollers;
    }

    private static Step repeated(int times, Step... body) {
        return Step.of(StepKind.REPEAT, Keys.TIMES, times).withBodies(List.of(List.of(body)));
    }

    private List<Name> some(List<Name> counters) {
        return !counters.isEmpty() && choices.chance(60) ? counters : List.of();
    }

    private boolean blocks() {
        return usage.has(Behaviour.BLOCKS) && choices.chance(50);
    }

    private Step poll(List<Name> cqs, List<Name> eqs, List<Name> until, boolean blocking) {
        Step poll = Step.of(StepKind.POLL)
                .withAll(Keys.CQS, cqs)
                .withAll(Keys.EQS, eqs)
                .withAll(Keys.UNTIL, until);
        poll = choices.chance(15) ? poll.with(Keys.BATCH, 1) : poll;
        return blocking
                ? poll.with(Keys.BLOCKING, true)
                        .with(Keys.TIMEOUT, usage.has(Behaviour.PAUSES) ? LONG_TIMEOUT : TIMEOUT)
                : poll;
    }
}
