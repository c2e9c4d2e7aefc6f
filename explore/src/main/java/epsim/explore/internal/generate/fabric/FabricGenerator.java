package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.spi.Generator;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Generates libfabric applications that use whatever a build offers. */
public final class FabricGenerator implements Generator {
    private final UsageProfile.Range range;

    private FabricGenerator(Provider provider, Build build, boolean predictable) {
        range = new UsageProfile.Range(Interpreter.features(provider, build), provider.faultPoints(), predictable);
    }

    /** Empty if the provider has no libfabric endpoints. */
    public static Optional<Generator> of(Provider provider, Build build) {
        FabricGenerator generator = new FabricGenerator(provider, build, false);
        return generator.range.endpointTypes().isEmpty() ? Optional.empty() : Optional.of(generator);
    }

    /**
     * Applications whose results do not depend on timing, so that they can be compared with a real library's. They have
     * one thread and no fault, and wait for each operation that can complete before they close its endpoint.
     */
    public static Generator predictable(Provider provider, Build build) {
        return new FabricGenerator(provider, build, true);
    }

    @Override
    public void generate(Choices choices, ScenarioBuilder application) {
        new ApplicationBuilder(choices, UsageProfile.draw(choices, range)).writeTo(application);
    }

    @Override
    public boolean keepsUnwatchedRules(Scenario reduced) {
        List<Step> steps = Steps.of(reduced);
        return bindsWithinDomains(steps) && removesOnlyIdleAddresses(steps);
    }

    /** Merging two CQs or AVs can leave an endpoint bound to one of another domain. Generated names are unique. */
    private static boolean bindsWithinDomains(List<Step> steps) {
        Map<String, String> domains = new HashMap<>();
        steps.stream()
                .filter(step -> step.has(Keys.DOMAIN))
                .forEach(step -> domains.put(step.name(), step.get(Keys.DOMAIN).simple()));
        return steps.stream()
                .allMatch(step -> Stream.of(Keys.TX_CQ, Keys.RX_CQ, Keys.BOUND_AV)
                        .flatMap(key -> step.all(key).stream())
                        .allMatch(bound -> step.get(Keys.DOMAIN).simple().equals(domains.get(bound.simple()))));
    }

    /** Removing an address while an operation is in flight to it is undefined, and no run can tell. */
    private static boolean removesOnlyIdleAddresses(List<Step> steps) {
        List<Step> inFlight = new ArrayList<>();
        for (Step step : steps) {
            if (Steps.peerOf(step).isPresent()) {
                inFlight.add(step);
            } else if (step.kind() == StepKind.WAIT) {
                inFlight.removeIf(post -> post.all(Keys.OPERATION_NAME)
                        .contains(step.get(Keys.FOR).simple()));
            } else if (step.kind() == StepKind.REMOVE_ADDRESS
                    && inFlight.stream()
                            .anyMatch(post -> post.get(Keys.ENDPOINT).equals(step.get(Keys.AV))
                                    && Steps.peerOf(post).equals(step.find(Keys.PEER)))) {
                return false;
            }
        }
        return true;
    }
}
