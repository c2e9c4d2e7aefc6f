package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.load;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the tcp, rxm and efa models to the real library. docs/real-library.md says what is compared. */
class ConformanceIT {
    private static final int APPLICATIONS = Integer.getInteger("epsim.conformance", 10);

    /** Damaged memory can make a program hang, so the first try is short. One that load has cut off gets the second. */
    private static final int FIRST_SECONDS = 3;

    private static final int SECOND_SECONDS = 60;

    @TempDir
    Path folder;

    static Stream<Arguments> libraries() {
        return Installation.all().stream()
                .flatMap(library -> Stream.of("tcp", "rxm").map(provider -> Arguments.of(provider, library)));
    }

    @ParameterizedTest(name = "{0} of {1}")
    @MethodSource("libraries")
    void generatedApplicationsDoTheSameAsInTheModel(String provider, Installation library) throws Exception {
        compare(provider, library, library.release(folder));
    }

    @Test
    void generatedApplicationsDoTheSameOnTheSoftwareEfaDevice() throws Exception {
        for (Installation library : Installation.withEfa()) {
            String release = library.release(folder);
            library.requireVerbsHeaders(folder);
            compare("efa", library, release);
        }
    }

    private void compare(String provider, Installation library, String release) throws Exception {
        Sample sample = Sample.generate(provider, release, APPLICATIONS);
        List<ScenarioTarget> applications = sample.applications();
        Batch batch = Batch.compile(applications, library, folder);
        List<String> outputs = batch.play(IntStream.range(0, applications.size()), FIRST_SECONDS);
        Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
        List<String> differences = new ArrayList<>();
        int refusals = 0;
        int repeated = 0;
        for (int index = 0; index < applications.size(); index++) {
            ScenarioTarget application = applications.get(index);
            String output = outputs.get(index);
            Verdict verdict = Verdict.of(Observation.ofProgram(output), application);
            if (verdict == Verdict.DIFFERENT && output.contains("timed out")) {
                repeated++;
                output = batch.play(IntStream.of(index), SECOND_SECONDS).get(0);
                verdict = Verdict.of(Observation.ofProgram(output), application);
            }
            verdicts.add(verdict);
            refusals += output.contains("(Device or resource busy)") ? 1 : 0;
            if (verdict == Verdict.DIFFERENT) {
                differences.add(describe(application, output));
            }
        }
        System.out.printf(
                "%s %s: %s; %d had a close refused; %d ran twice; %d more were skipped%n",
                provider, release, verdicts, refusals, repeated, sample.skipped());
        assertThat(String.join("\n", differences)).isEmpty();
        assertThat(verdicts.count(Verdict.SAME)).isGreaterThan(APPLICATIONS / 3);
        assertThat(refusals).isPositive();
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
                .play(IntStream.of(0), SECOND_SECONDS)
                .get(0));
        Function<String, Verdict> against = twin -> Verdict.of(real, load(twin));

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
        Observation crashed = new Observation(real.calls(), real.completions(), Observation.Ending.CRASH);
        assertThat(Verdict.of(crashed, load(original)))
                .as("a crash that only the library has")
                .isEqualTo(Verdict.DIFFERENT);
    }

    private static String describe(ScenarioTarget application, String output) {
        Trace trace = Verdict.runner(application).trace(0);
        return "%s%nThe library:%n%s%nreal:  %s%nmodel: %s%n%s%n"
                .formatted(
                        ScenarioWriter.write(application.resolved()),
                        output,
                        Observation.ofProgram(output),
                        Observation.ofModel(trace),
                        trace.outcome().findings().stream()
                                .map(Finding::message)
                                .toList());
    }
}
