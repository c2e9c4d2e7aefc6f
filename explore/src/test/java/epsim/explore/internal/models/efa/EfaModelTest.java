package epsim.explore.internal.models.efa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Simulator;
import epsim.core.internal.Runner;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the bundled scenarios do not show: ordinary traffic, and the fixes that have no bundled scenario. */
class EfaModelTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Provider EFA = PROVIDERS.named("efa");
    private static final int CLEAN_SEEDS = Runner.hasContinuations() ? 100 : 5;
    private static final int SEARCH_SEEDS = 5_000;

    static Stream<Object[]> applications() {
        return Stream.of("exchange", "matching", "send-errors")
                .flatMap(name -> Stream.of("2.3.1", "latest", "main").map(version -> new Object[] {name, version}));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("applications")
    void anOrdinaryApplicationGetsTheResultsThatItsFileAsksFor(String name, String version) throws IOException {
        assertThat(outcomes(name, version, List.of(), CLEAN_SEEDS)).allMatch(EfaModelTest::endsNormally);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "close-unlinks-peers,        2.3.0, USE_AFTER_FREE,   efa_domain_progress_rdm_peers_and_queues",
        "drain-after-qp-destroy,     2.3.0, NULL_DEREFERENCE, efa_rdm_cq_poll_ibv_cq",
        "unlink-unexpected-entry,    2.3.1, DOUBLE_FREE,      efa_rdm_srx_discard",
        "av-lock-order,              2.4.0, DEADLOCK,         ofi_genlock_lock",
        "device-qp-table,            2.5.0, NULL_DEREFERENCE, efa_base_ep_destruct_qp",
        "peer-lookup-lock,           2.5.0, HANG,             poll_loop",
        "failed-open-destroys-pools, 2.6.0, LEAK,             efa_rdm_ep_create_buffer_pools",
        "early-qp-number,            main,  NULL_DEREFERENCE, efa_rdm_cq_poll_ibv_cq"
    })
    void aFixEndsTheFailureOfItsScenario(String fix, String version, Finding.Kind kind, String function)
            throws IOException {
        assertThat(outcomes(fix, version, List.of(), CLEAN_SEEDS)).allMatch(Outcome::isClean);

        Assumptions.assumeTrue(Runner.hasContinuations(), "the search needs continuations");
        Simulator unfixed = simulator(fix, version, List.of(fix));
        OptionalLong failing = LongStream.range(0, SEARCH_SEEDS)
                .filter(seed -> shows(unfixed.run(seed), kind, function))
                .findFirst();
        assertThat(failing).isPresent();
        // A switch that changed nothing would fail at this very seed.
        assertThat(simulator(fix, version, List.of()).run(failing.getAsLong())).matches(Outcome::isClean);
    }

    private static boolean endsNormally(Outcome outcome) {
        return outcome.isClean() && outcome.exitReason().isEmpty();
    }

    private static boolean shows(Outcome outcome, Finding.Kind kind, String function) {
        return outcome.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .flatMap(finding -> finding.stack().stream())
                .anyMatch(frame -> frame.function().equals(function));
    }

    private static Stream<Outcome> outcomes(String name, String version, List<String> without, int seeds)
            throws IOException {
        return LongStream.range(0, seeds).mapToObj(simulator(name, version, without)::run);
    }

    private static Simulator simulator(String name, String version, List<String> without) throws IOException {
        String text = Resources.toString(Resources.getResource(EfaModelTest.class, name + ".yaml"), UTF_8);
        Scenario scenario = new ScenarioLoader(PROVIDERS).load(name, text);
        Program program = Interpreter.program(
                scenario,
                EFA,
                PROVIDERS.catalogue(EFA).resolve(version, List.of(), without).build());
        return new Simulator(program, Options.defaults());
    }
}
