package epsim.upstream.internal.export;

import epsim.core.Heap;
import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.generate.fabric.FabricGenerator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Domain;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The generator's first applications for one release.
 *
 * @param skipped how many more it made on the way, which that release would not start or which are {@link Skipped}
 */
record Sample(List<ScenarioTarget> applications, int skipped) {
    private static final int FIRST_SEED = Integer.getInteger("epsim.conformance.first", 0);

    /** One thread, no fault, and no close with a send or read in flight. */
    static Sample predictable(String provider, String release, int size) {
        ScenarioTarget blank = blank(provider, release);
        return of(
                new Applications(blank, FabricGenerator.predictable(blank.provider(), blank.build())),
                release,
                size,
                // With it 2.6.0 releases every send's pool slot twice, which only a steered program notices.
                application -> !"true".equals(application.settings().get("track-mr")));
    }

    /** Those of {@code hunt} that have threads or faults. They close endpoints whatever is in flight. */
    static Sample withThreadsOrFaults(String provider, String release, int size) {
        ScenarioTarget blank = blank(provider, release);
        return of(
                new Applications(
                        blank,
                        FabricGenerator.of(blank.provider(), blank.build()).orElseThrow()),
                release,
                size,
                application -> (!application.threads().isEmpty() || Steps.areFaulty(application))
                        && hasOnlySteerableFaults(application, Network.of(blank)));
    }

    /** The library makes many allocations that the model has not, and only a search finds the one that matches. */
    private static boolean hasOnlySteerableFaults(Scenario application, Network network) {
        return Stream.of(Steps.of(application), application.faults())
                .flatMap(Steps::faultPoints)
                .allMatch(fault -> !fault.equals(Heap.ALLOCATION_FAILS) && network.isSteerable(fault));
    }

    static ScenarioTarget blank(String provider, String release) {
        return Applications.blank(provider, Overrides.NONE.withVersion(release), Targets.PROVIDERS);
    }

    private static Sample of(Applications generator, String release, int size, Predicate<Scenario> wanted) {
        List<ScenarioTarget> applications = new ArrayList<>();
        int skipped = 0;
        for (int seed = FIRST_SEED; applications.size() < size; seed++) {
            Scenario application =
                    generator.generate(RecordedChoices.random(seed)).application();
            if (!wanted.test(application)) {
                continue;
            }
            if (isOffered(application, release) && !Skipped.applies(application, release)) {
                applications.add(Targets.target(application.toBuilder()
                        .title("Generated from seed " + seed)
                        .build()));
            } else {
                skipped++;
            }
        }
        return new Sample(applications, skipped);
    }

    /** {@code fi_getinfo}, which has no model, refuses some threading levels and kinds of progress. */
    private static boolean isOffered(Scenario application, String release) {
        boolean refused = release.startsWith("1.")
                ? asks(application, Keys.PROGRESS, Domain.Progress.CONTROL_UNIFIED)
                : asks(application, Keys.THREADING, Domain.Threading.FID)
                        || asks(application, Keys.THREADING, Domain.Threading.ENDPOINT);
        return !refused
                && !(List.of(SoftEfa.PROVIDER, SharedMemory.PROVIDER).contains(application.provider())
                        && asks(application, Keys.PROGRESS, Domain.Progress.AUTO));
    }

    private static <T> boolean asks(Scenario application, Key<T> key, T value) {
        return Steps.of(application).stream().anyMatch(step -> step.all(key).contains(value));
    }
}
