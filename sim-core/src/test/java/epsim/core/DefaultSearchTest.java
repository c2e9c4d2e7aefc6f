package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.Runner;
import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The default search against programs whose bugs are known. */
class DefaultSearchTest {
    /** The rarest bug comes more often than once in 700 runs, so other seeds would miss it less than once in 1,000. */
    private static final int MOST_SEEDS = 5000;

    @ParameterizedTest
    @EnumSource
    void findsTheBug(Specimen specimen) {
        assertThat(firstFindings(specimen.program(Twin.BUGGY), MOST_SEEDS))
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.ASSERTION);
    }

    @ParameterizedTest
    @EnumSource
    void flagsNoCorrectTwin(Specimen specimen) {
        int seeds = Runner.hasContinuations() ? MOST_SEEDS : 100;

        assertThat(Sweeps.outcomes(specimen.program(Twin.CORRECT), Options.defaults(), seeds))
                .allMatch(Outcome::isClean);
    }

    private static List<Finding> firstFindings(Program program, int seeds) {
        return LongStream.range(0, seeds)
                .mapToObj(new Simulator(program, Options.defaults())::run)
                .map(Outcome::findings)
                .filter(findings -> !findings.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
