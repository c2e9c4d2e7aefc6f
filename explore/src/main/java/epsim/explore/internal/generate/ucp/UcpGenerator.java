package epsim.explore.internal.generate.ucp;

import epsim.core.Heap;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.spi.Generator;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applications with one worker, which the main thread uses alone or several threads share. */
public final class UcpGenerator implements Generator {
    static final String WORKER = "worker";
    static final String CONTEXT = "ctx";

    private final boolean hasActiveMessages;

    private UcpGenerator(Build build) {
        hasActiveMessages = !build.generation().equals("in-place");
    }

    public static Optional<Generator> of(Provider provider, Build build) {
        return provider.name().equals("ucp") ? Optional.of(new UcpGenerator(build)) : Optional.empty();
    }

    @Override
    public void generate(Choices choices, ScenarioBuilder application) {
        List<String> peers = choices.chance(30) ? List.of("remote", "other") : List.of("remote");
        List<Step> faults = new ArrayList<>();
        if (choices.chance(50)) {
            Name victim = Name.of(choices.pick(peers));
            faults.add(
                    choices.chance(20)
                            ? Step.of(StepKind.PEER_RESTARTS, Keys.PEER, victim)
                            : Step.of(StepKind.PEER_DIES, Keys.PEER, victim));
        }
        boolean peersMayDie = !faults.isEmpty();
        boolean memoryMayRunOut = choices.chance(10);
        if (memoryMayRunOut) {
            faults.add(Step.faultPoint(Heap.ALLOCATION_FAILS, 1));
        }

        boolean shared = choices.chance(25);
        Circumstances circumstances = new Circumstances(
                peers, peersMayDie, memoryMayRunOut, shared, peersMayDie && choices.chance(15), hasActiveMessages);
        List<Step> setup = new ArrayList<>();
        setup.add(call("init", "name", CONTEXT));
        setup.add(
                call("worker-create", "name", WORKER, "context", CONTEXT, "thread-mode", shared ? "multi" : "single"));
        List<Scenario.ThreadSpec> threads = new ArrayList<>();
        if (shared) {
            threads.add(new Scenario.ThreadSpec(
                    "user", choices.between(1, 2), new ThreadSteps(choices, circumstances).write()));
            threads.add(new Scenario.ThreadSpec(
                    "poller", 1, List.of(call("worker-progress", "worker", WORKER, "until", "user"))));
        } else {
            setup.addAll(new ThreadSteps(choices, circumstances).write());
        }
        application
                .peers(peers.stream()
                        .map(name -> new Scenario.Peer(name, List.of()))
                        .toList())
                .setup(setup)
                .threads(threads)
                .teardown(List.of(call("worker-destroy", "worker", WORKER), call("cleanup", "context", CONTEXT)))
                .faults(faults);
    }

    @Override
    public boolean keepsUnwatchedRules(Scenario reduced) {
        return UcpRules.areKeptBy(reduced);
    }

    /** {@code arguments} are keys and values in turn. */
    static Step call(String step, String... arguments) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int index = 0; index < arguments.length; index += 2) {
            values.put(arguments[index], arguments[index + 1]);
        }
        return Step.own(step, values);
    }
}
