package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.Choices;
import epsim.explore.internal.generate.Generator;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Generates libfabric applications that use whatever a build offers. */
public final class FabricGenerator implements Generator {
    private final Style.Range range;

    private FabricGenerator(Provider provider, Build build, boolean predictable) {
        range = new Style.Range(Interpreter.features(provider, build), provider.faultPoints(), predictable);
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
        new Draft(choices, Style.draw(choices, range)).writeTo(application);
    }

    @Override
    public boolean keepsUnwatchedRules(Scenario reduced) {
        List<Step> steps = Steps.of(reduced);
        return bindsWithinDomains(steps) && removesOnlyIdleAddresses(steps);
    }

    /** Merging two CQs or AVs can leave an endpoint bound to one of another domain. Generated names are unique. */
    private static boolean bindsWithinDomains(List<Step> steps) {
        Map<String, String> domains = new HashMap<>();
        for (Step step : steps) {
            if (step instanceof Call.OpenCq cq) {
                domains.put(cq.name(), cq.domain().simple());
            } else if (step instanceof Call.OpenAv av) {
                domains.put(av.name(), av.domain().simple());
            }
        }
        return steps.stream()
                .filter(Call.OpenEndpoint.class::isInstance)
                .map(Call.OpenEndpoint.class::cast)
                .allMatch(endpoint -> Stream.of(endpoint.txCq(), endpoint.rxCq(), endpoint.av())
                        .flatMap(Optional::stream)
                        .allMatch(bound -> endpoint.domain().simple().equals(domains.get(bound.simple()))));
    }

    /** Removing an address while an operation is in flight to it is undefined, and no run can tell. */
    private static boolean removesOnlyIdleAddresses(List<Step> steps) {
        List<Call.Post> inFlight = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Call.Post post && post.peer().isPresent()) {
                inFlight.add(post);
            } else if (step instanceof Call.Wait wait) {
                inFlight.removeIf(
                        post -> post.name().equals(Optional.of(wait.target().simple())));
            } else if (step instanceof Call.RemoveAddress remove
                    && inFlight.stream()
                            .anyMatch(post -> post.endpoint().equals(remove.av())
                                    && post.peer().equals(Optional.of(remove.peer())))) {
                return false;
            }
        }
        return true;
    }
}
