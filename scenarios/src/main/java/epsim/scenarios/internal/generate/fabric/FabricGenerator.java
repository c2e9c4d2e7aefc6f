package epsim.scenarios.internal.generate.fabric;

import epsim.models.Build;
import epsim.models.Provider;
import epsim.scenarios.internal.generate.Choices;
import epsim.scenarios.internal.generate.Generator;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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

    /** Removing an address while an operation is in flight to it is undefined, and no run can tell. */
    @Override
    public boolean keepsUnwatchedRules(Scenario reduced) {
        List<Call.Post> inFlight = new ArrayList<>();
        for (Step step : Steps.of(reduced)) {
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
