package epsim.scenarios.internal.interpreter.names;

import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a scenario can never do. Each monitor costs time and ties threads together in an exhaustive search, so it is only
 * set up where it could fire.
 */
public final class Traits {
    /** Whether two local threads can run at once. */
    public final boolean concurrent;

    /** Whether a call may fail through no mistake of the scenario's. */
    public final boolean faulty;

    /** Whether one thread may free memory whose completion another has handled. */
    public final boolean freesConcurrently;

    public final boolean pollsInThreads;
    private final Set<String> closedInThreads = new LinkedHashSet<>();
    private final Set<Name> handedOver = new LinkedHashSet<>();

    Traits(Scenario scenario) {

        List<Step> inThreads = scenario.threads().stream()
                .flatMap(thread -> Steps.flatten(thread.steps()).stream())
                .toList();
        concurrent = scenario.threads().stream()
                        .mapToInt(Scenario.ThreadSpec::copies)
                        .sum()
                > 1;
        faulty = Steps.areFaulty(scenario);
        freesConcurrently = concurrent && inThreads.stream().anyMatch(step -> step.has(Keys.MEMORY));
        pollsInThreads = concurrent
                && inThreads.stream()
                        .anyMatch(step -> step.kind() == StepKind.POLL
                                || step.isOwn()
                                || step.find(Keys.POLLS).orElse(false));
        for (Step step : inThreads) {
            step.find(Keys.OBJECT).ifPresent(object -> closedInThreads.add(object.simple()));
        }
    }

    /** Records, while names are resolved, that a local thread uses an object of another. */
    void handOver(String scope, String name) {
        handedOver.add(Name.in(scope, 0, name));
    }

    boolean isHandedOver(String scope, String name) {
        return handedOver.contains(Name.in(scope, 0, name));
    }

    boolean isClosedInThreads(String name) {
        return concurrent && closedInThreads.contains(name);
    }
}
