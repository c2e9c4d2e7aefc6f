package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;

/** Short sweeps for tests. */
final class Sweeps {
    static final Options ASAN = Options.defaults().withMemory(Options.Memory.ASAN);
    static final Options GLIBC = Options.defaults().withMemory(Options.Memory.GLIBC);

    private Sweeps() {}

    static List<Outcome> outcomes(Program program, Options options, int seeds) {
        Simulator simulator = new Simulator(program, options);
        return LongStream.range(0, seeds).mapToObj(simulator::run).toList();
    }

    /** The traced outcome of the lowest failing seed. */
    static Outcome firstFailure(Program program, Options options) {
        Simulator simulator = new Simulator(program, options);
        return simulator.explain(LongStream.range(0, 2000)
                .filter(seed -> !simulator.run(seed).findings().isEmpty())
                .findFirst()
                .orElseThrow(() -> new AssertionError("no seed fails")));
    }

    static Finding firstFinding(Program program, Options options) {
        return firstFailure(program, options).findings().get(0);
    }

    static void assertClean(Program program, Options options) {
        assertThat(outcomes(program, options, 100)).allSatisfy(outcome -> {
            assertThat(outcome.findings()).isEmpty();
            assertThat(outcome.hitStepLimit()).isFalse();
        });
    }

    static List<String> functions(List<Frame> stack) {
        return stack.stream().map(Frame::function).toList();
    }
}
