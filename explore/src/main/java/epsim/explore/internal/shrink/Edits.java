package epsim.explore.internal.shrink;

import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes to a scenario that leave no name dangling. */
record Edits(StepNames names) {

    /** Each step in a fixed order, faults included, which is also the numbering of {@link #replace}. */
    static List<Step> stepsOf(Scenario scenario) {
        List<Step> steps = new ArrayList<>();
        rewrite(scenario, step -> {
            steps.add(step);
            return List.of(step);
        });
        return steps;
    }

    static Scenario replace(Scenario scenario, int index, List<Step> others) {
        AtomicInteger seen = new AtomicInteger();
        return rewrite(scenario, step -> seen.getAndIncrement() == index ? others : List.of(step));
    }

    /** Puts what {@code change} gives in the place of each step, a block after what it holds. */
    static Scenario rewrite(Scenario scenario, Function<Step, List<Step>> change) {
        return scenario.toBuilder()
                .setup(rewrite(scenario.setup(), change))
                .threads(scenario.threads().stream()
                        .map(it -> new Scenario.ThreadSpec(it.name(), it.copies(), rewrite(it.steps(), change)))
                        .toList())
                .teardown(rewrite(scenario.teardown(), change))
                .peers(scenario.peers().stream()
                        .map(it -> new Scenario.Peer(it.name(), rewrite(it.steps(), change)))
                        .toList())
                .faults(rewrite(scenario.faults(), change))
                .build();
    }

    Scenario rename(Scenario scenario, StepNames.Renaming renaming) {
        return rewrite(scenario, step -> names.rename(step, renaming).stream().toList());
    }

    /** Drops the threads that have nothing to do and the steps that need what nothing makes, until none is left. */
    Scenario tidy(Scenario scenario) {
        Scenario busy = scenario.toBuilder()
                .threads(scenario.threads().stream()
                        .filter(thread -> !thread.steps().isEmpty())
                        .toList())
                .build();
        Set<String> known = new HashSet<>();
        definitions(busy).forEach(definition -> known.add(definition.name()));
        busy.threads().forEach(thread -> known.add(thread.name()));
        Scenario tidier = rename(busy, name -> Optional.of(name).filter(it -> known.contains(it.simple())));
        return tidier.equals(scenario) ? scenario : tidy(tidier);
    }

    List<Step.Definition> definitions(Scenario scenario) {
        return Stream.concat(
                        scenario.peers().stream().map(peer -> new Step.Definition(peer.name(), Kinds.PEER, false)),
                        stepsOf(scenario).stream().flatMap(names::definedBy))
                .distinct()
                .toList();
    }

    /** Takes away whatever makes this name; {@link #tidy} then takes away what uses it. */
    Scenario undefine(Scenario scenario, String name) {
        Scenario fewerPeers = scenario.toBuilder()
                .peers(scenario.peers().stream()
                        .filter(peer -> !peer.name().equals(name))
                        .toList())
                .build();
        return rewrite(
                fewerPeers,
                step -> names.definedBy(step).anyMatch(it -> it.name().equals(name)) ? List.of() : List.of(step));
    }

    private static List<Step> rewrite(List<Step> steps, Function<Step, List<Step>> change) {
        List<Step> changed = new ArrayList<>();
        for (Step step : steps) {
            if (!step.bodies().isEmpty()) {
                List<List<Step>> bodies = step.bodies().stream()
                        .map(body -> rewrite(body, change))
                        .toList();
                List<Step> replacement = change.apply(step.withBodies(bodies));
                changed.addAll(bodies.stream().allMatch(List::isEmpty) ? List.of() : replacement);
            } else {
                changed.addAll(change.apply(step));
            }
        }
        return changed;
    }
}
