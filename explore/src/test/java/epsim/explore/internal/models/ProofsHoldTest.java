package epsim.explore.internal.models;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.core.internal.prove.Prover;
import epsim.explore.internal.target.ScenarioTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the exhaustive search proves of a real model, a sweep that switches at every access cannot break. */
class ProofsHoldTest {
    private static final Options AT_ACCESSES =
            Options.defaults().withMemory(Options.Memory.ASAN).withSwitching(Options.Switching.ACCESSES);

    /** A search that needs more proves nothing here. */
    private static final int MOST_EXECUTIONS = 600;

    private static final int SEEDS = 600;

    private static final List<String> STEPS = List.of(
            "poll: cq",
            "poll: cq",
            "receive: ep",
            "send: {endpoint: ep, to: peer}",
            "remove-address: {av: ep, peer: peer}");

    private static ScenarioTarget application(String provider, String version, boolean peerSends, List<String> steps) {
        return Targets.of(
                provider,
                """
                version: %s
                peers: %s
                setup: [domain: dom, cq: {name: cq, domain: dom}, endpoint: {name: ep, domain: dom, cq: cq},
                  insert-address: {av: ep, peer: peer}, %s]
                """.formatted(version, peerSends ? "{peer: {steps: [send: ep]}}" : "[peer]", String.join(", ", steps)),
                AT_ACCESSES);
    }

    private static boolean isProved(ScenarioTarget target, List<Finding> findings) {
        Prover prover = new Prover(target.program(), target.options(), Prover.Scope.EVERYTHING, (outcome, schedule) -> {
            findings.addAll(outcome.findings());
            return findings.isEmpty();
        });
        Prover.Explorer explorer = prover.newExplorer();
        for (int left = MOST_EXECUTIONS; left > 0 && explorer.exploreOne(); left--) {
            // The listener sees each run.
        }
        return prover.summary().exhausted() && prover.summary().tooLong() == 0;
    }

    /** The first read of the CQ posts the receive buffers, and the message has to land before that read looks. */
    @Test
    void aPacketCanLandInsideAReadOfTheCq() {
        List<String> steps = List.of("poll: cq", "remove-address: {av: ep, peer: peer}");
        List<Finding> findings = new ArrayList<>();

        assertThat(isProved(application("efa", "2.1.0", true, steps), findings)).isFalse();
        assertThat(findings).extracting(Finding::kind).containsExactly(Finding.Kind.DOUBLE_FREE);
        assertThat(isProved(application("efa", "2.4.0", true, steps), new ArrayList<>()))
                .isTrue();
    }

    @Tag("deep")
    @ParameterizedTest
    @CsvSource({"efa, 2.1.0", "efa, latest", "tcp, latest", "rxm, latest"})
    void noSweepBreaksAProof(String provider, String version) {
        Random random = new Random(1);
        List<List<String>> proved = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            List<String> steps = random.ints(1 + random.nextInt(2), 0, STEPS.size())
                    .mapToObj(STEPS::get)
                    .toList();
            ScenarioTarget target = application(provider, version, !random.nextBoolean() || i % 2 == 0, steps);
            if (isProved(target, new ArrayList<>())) {
                proved.add(steps);
                Runner runner = target.newRunner();
                for (int seed = 1; seed <= SEEDS; seed++) {
                    assertThat(runner.run(seed).findings())
                            .as("seed %d of %s", seed, steps)
                            .isEmpty();
                }
            }
        }
        assertThat(proved).hasSizeGreaterThan(2);
    }
}
