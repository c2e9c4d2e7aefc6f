package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.explore.internal.target.ScenarioTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the tcp, rxm, shm and efa models to the real library. docs/conformance.md says what is compared. */
@Tag("deep")
class ConformanceIT {
    private static final int FREE = Integer.getInteger("epsim.conformance", 10);
    private static final int STEERED = Integer.getInteger("epsim.conformance.steered", 10);
    private static final String ONLY = System.getProperty("epsim.conformance.only", ".*");

    @TempDir
    Path folder;

    /** The system's library is too old for efa and shm. */
    static Stream<Arguments> libraries() {
        return Installation.all().stream()
                .flatMap(library -> Stream.of("tcp", "rxm", "shm", "efa", "efa-direct")
                        .filter(provider -> library.prefix().isPresent() || !provider.matches("efa.*|shm"))
                        .map(provider -> Arguments.of(provider, library)));
    }

    @ParameterizedTest(name = "{0} of {1}")
    @MethodSource("libraries")
    void predictableApplicationsDoTheSameAsInTheModel(String provider, Installation library) throws Exception {
        String release = releaseOf(provider, library);
        assumeTrue(FREE > 0, "no applications were asked for");
        Sample sample = Sample.predictable(provider, release, FREE);
        Conformance conformance = new Conformance(library, folder);

        conformance.runFreely(sample.applications());

        report(provider + " " + release + ", free", conformance, sample);
        // The others refuse so few closes that a small sample may have none.
        if (provider.matches("tcp|rxm")) {
            assertThat(conformance.refusals()).isPositive();
        }
    }

    @ParameterizedTest(name = "{0} of {1}")
    @MethodSource("libraries")
    void applicationsWithThreadsOrFaultsDoTheSameAsInTheModel(String provider, Installation library) throws Exception {
        String release = releaseOf(provider, library);
        assumeTrue(STEERED > 0, "no applications were asked for");
        Sample sample = Sample.withThreadsOrFaults(provider, release, STEERED);
        Conformance conformance = new Conformance(library, folder);

        conformance.runSteered(sample.applications());

        report(provider + " " + release + ", steered", conformance, sample);
        assertThat(conformance.inPlannedOrder()).isGreaterThan(STEERED / 3);
    }

    @ParameterizedTest(name = "{0} of {1}")
    @MethodSource("libraries")
    void everyCallOfTheModelIsReachedAndAgrees(String provider, Installation library) throws Exception {
        CallCoverage coverage = new CallCoverage(provider, releaseOf(provider, library));
        List<ScenarioTarget> applications = coverage.applications();
        assumeFalse(applications.isEmpty(), "this model has none of the calls");
        Conformance conformance = new Conformance(library, folder);

        conformance.runSteered(applications);

        assertThat(String.join("\n", conformance.differences)).isEmpty();
        assertThat(conformance.verdicts).containsOnly(Verdict.SAME);
        assertThat(coverage.missingFrom(conformance.agreed)).isEmpty();
        assertThat(coverage.missingFrom(conformance.agreed.subList(1, applications.size())))
                .as("without one of the applications")
                .isNotEmpty();
    }

    private String releaseOf(String provider, Installation library) throws Exception {
        String release = library.release(folder);
        assumeTrue((provider + " " + release).matches(ONLY), "another provider or release was asked for");
        if (provider.startsWith("efa")) {
            library.requireVerbsHeaders(folder);
        }
        return release;
    }

    private static void report(String column, Conformance conformance, Sample sample) {
        System.out.printf(
                "%s: %s %s; %d in the planned order; %d had a close refused; %d more were skipped%n",
                column,
                conformance.verdicts,
                conformance.explained,
                conformance.inPlannedOrder(),
                conformance.refusals(),
                sample.skipped());
        assertThat(String.join("\n", conformance.differences)).isEmpty();
        // A sample that mostly stopped at memory errors would compare little. About half of those of rxm do.
        assertThat(Stream.of(Verdict.SAME, Verdict.SAME_IN_PARTS, Verdict.SAME_STOP)
                        .mapToInt(conformance.verdicts::count)
                        .sum())
                .isGreaterThan(sample.applications().size() / 5);
    }

    /** Each twin is given to the model while the library plays the original. */
    @Test
    void aPlantedDifferenceIsFound() throws Exception {
        String original = """
            format: 1
            provider: rxm
            version: %s
            peers: {remote: {steps: [{send: {to: ep, size: 64}}]}}
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - av: {name: av, domain: dom}
              - av: {name: spare, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq, av: av}
              - receive: {name: rx, endpoint: ep, size: 64}
              - wait: rx
              - close: {object: spare, result: any}
            """.formatted(Installation.SYSTEM.release(folder));
        Observation real = Observation.ofProgram(Batch.compile(List.of(load(original)), Installation.SYSTEM, folder)
                .play(IntStream.of(0), Conformance.SECOND_SECONDS)
                .get(0));
        Function<String, Verdict> against = twin -> new ModelRuns(load(twin)).judge(real);

        assertThat(against.apply(original)).isEqualTo(Verdict.SAME);
        assertThat(against.apply(original.replace("av: av}", "av: spare}")))
                .as("another result of a call")
                .isEqualTo(Verdict.DIFFERENT);
        assertThat(against.apply(original.replace("to: ep, size: 64", "to: ep, size: 65")))
                .as("another completion")
                .isEqualTo(Verdict.DIFFERENT);
        assertThat(against.apply(original.replace("- wait: rx", "- free: rx\n  - wait: rx")))
                .as("a crash that only the model has")
                .isEqualTo(Verdict.DIFFERENT);
        Observation crashed = new Observation(real.calls(), real.completions(), Observation.Ending.CRASH, List.of());
        assertThat(new ModelRuns(load(original)).judge(crashed))
                .as("a crash that only the library has")
                .isEqualTo(Verdict.DIFFERENT);
    }
}
