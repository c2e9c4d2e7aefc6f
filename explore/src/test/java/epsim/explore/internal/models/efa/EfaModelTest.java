package epsim.explore.internal.models.efa;

import static epsim.core.Finding.Kind.ASSERTION;
import static epsim.core.Finding.Kind.DATA_RACE;
import static epsim.core.Finding.Kind.DEADLOCK;
import static epsim.core.Finding.Kind.DOUBLE_FREE;
import static epsim.core.Finding.Kind.HANG;
import static epsim.core.Finding.Kind.LEAK;
import static epsim.core.Finding.Kind.NULL_DEREFERENCE;
import static epsim.core.Finding.Kind.USE_AFTER_FREE;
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
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the bundled scenarios do not show: ordinary traffic, and the fixes that have no bundled scenario. */
public class EfaModelTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Provider EFA = PROVIDERS.named("efa");
    private static final int CLEAN_SEEDS = Runner.hasContinuations() ? 100 : 5;
    private static final int SEARCH_SEEDS = Runner.hasContinuations() ? 5_000 : 30;

    static Stream<Object[]> applications() {
        return Stream.of("exchange", "matching", "send-errors")
                .flatMap(name -> Stream.of("2.3.1", "latest", "main").map(version -> new Object[] {name, version}));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("applications")
    void anOrdinaryApplicationGetsTheResultsThatItsFileAsksFor(String name, String version) {
        assertThat(outcomes(simulator(name, version, List.of(), List.of(), false), CLEAN_SEEDS))
                .allMatch(EfaModelTest::endsNormally);
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
        2.1.0  | rdma: false
        2.3.1  | rdma: true, medium-packets: 3
        2.5.0  | rdma: false, medium-packets: 3, reorder-window: 2
        latest | rdma: true, unsolicited-writes: false, transmit-queue: 2
        main   | rdma: false, transmit-queue: 1
        main   | rdma: true, rdma-segments: 3
        """)
    void everyProtocolCompletesOnBothKindsOfDevice(String version, String settings) {
        String text = text("protocols") + "settings: {" + settings + "}\n";

        assertThat(outcomes(simulator("protocols", text, version, List.of(), List.of(), false), CLEAN_SEEDS))
                .allMatch(EfaModelTest::endsNormally);
    }

    @Test
    void aCancelGivesUpOnABufferWhoseSenderHasDied() {
        assertThat(outcomes(simulator("cancel-after-death", "latest", List.of(), List.of(), false), CLEAN_SEEDS))
                .allMatch(EfaModelTest::endsNormally);
    }

    /** Without {@code fix}, the scenario fails in {@code function} on a version that otherwise passes it. */
    record Claim(String fix, String scenario, String version, Finding.Kind kind, String function) {
        Claim(String fix, String version, Finding.Kind kind, String function) {
            this(fix, fix, version, kind, function);
        }

        Simulator simulator(boolean fixed) {
            List<String> switched = List.of(fix);
            return EfaModelTest.simulator(
                    scenario, version, fixed ? switched : List.of(), fixed ? List.of() : switched, kind == DATA_RACE);
        }
    }

    static Stream<Claim> claims() {
        return Stream.of(
                new Claim("srx-lock-for-completion", "2.2.0", DATA_RACE, "efa_domain_progress_rdm_peers_and_queues"),
                new Claim("close-unlinks-peers", "2.3.0", USE_AFTER_FREE, "efa_domain_progress_rdm_peers_and_queues"),
                new Claim("drain-after-qp-destroy", "2.3.0", ASSERTION, "efa_rdm_pke_proc_received"),
                new Claim("clear-queued-flags", "refused-then-failed", "2.5.0", USE_AFTER_FREE, "efa_rdm_txe_release"),
                new Claim("packet-list-flags", "refused-then-failed", "2.5.0", DOUBLE_FREE, "efa_rdm_pke_release_tx"),
                new Claim("av-remove-lock", "2.3.1", DOUBLE_FREE, "efa_rdm_rxe_release"),
                new Claim("unlink-unexpected-entry", "2.3.1", DOUBLE_FREE, "efa_rdm_srx_discard"),
                new Claim("av-lock-order", "2.4.0", DEADLOCK, "ofi_genlock_lock"),
                new Claim("peers-in-conn", "2.5.0", DATA_RACE, "efa_conn_rdm_deinit"),
                new Claim("device-qp-table", "2.5.0", NULL_DEREFERENCE, "efa_base_ep_destruct_qp"),
                new Claim("peer-lookup-lock", "2.5.0", HANG, "poll_loop"),
                new Claim("failed-open-destroys-pools", "2.6.0", LEAK, "efa_rdm_ep_create_buffer_pools"),
                new Claim("rxe-outlives-its-packets", "2.6.0", DOUBLE_FREE, "efa_rdm_txe_release"),
                new Claim("removal-clears-ope", "2.6.0", DOUBLE_FREE, "efa_rdm_txe_release"),
                new Claim(
                        "close-keeps-reposted-ack",
                        "close-waits-for-receipt",
                        "2.6.0",
                        DOUBLE_FREE,
                        "efa_rdm_ep_wait_send"),
                new Claim("early-qp-number", "main", NULL_DEREFERENCE, "efa_rdm_cq_poll_ibv_cq"),
                new Claim("av-insert-excludes-reads", "main", DATA_RACE, "efa_conn_implicit_to_explicit"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("claims")
    void theSeedsThatFailWithoutAFixAreCleanWithIt(Claim claim) {
        Simulator unfixed = claim.simulator(false);
        OptionalLong failing = LongStream.range(0, SEARCH_SEEDS)
                .filter(seed -> shows(unfixed.run(seed), claim.kind(), claim.function()))
                .findFirst();
        Assumptions.assumeTrue(failing.isPresent() || Runner.hasContinuations(), "the search needs continuations");
        assertThat(failing).isPresent();

        assertThat(outcomes(claim.simulator(true), failing.getAsLong() + CLEAN_SEEDS))
                .allMatch(Outcome::isClean);
    }

    public static Stream<String> claimedFixes() {
        return claims().map(Claim::fix);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource({
        "peers-in-conn,      2.6.0",
        "peers-in-conn,      main",
        "remove-beside-send, 2.6.0",
        "remove-beside-send, main",
        "peer-lookup-lock,   2.1.0"
    })
    void whatUpstreamKeepsApartDoesNotRace(String name, String version) {
        assertThat(outcomes(simulator(name, version, List.of(), List.of(), true), CLEAN_SEEDS))
                .allMatch(EfaModelTest::endsNormally);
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

    private static Stream<Outcome> outcomes(Simulator simulator, long seeds) {
        return LongStream.range(0, seeds).mapToObj(simulator::run);
    }

    private static Simulator simulator(
            String name, String version, List<String> with, List<String> without, boolean races) {
        return simulator(name, text(name), version, with, without, races);
    }

    private static Simulator simulator(
            String name, String text, String version, List<String> with, List<String> without, boolean races) {
        Scenario scenario = new ScenarioLoader(PROVIDERS).load(name, text);
        Program program = Interpreter.program(
                scenario,
                EFA,
                PROVIDERS.catalogue(EFA).resolve(version, with, without).build());
        return new Simulator(program, Options.defaults().withRaces(races));
    }

    private static String text(String name) {
        try {
            return Resources.toString(Resources.getResource(EfaModelTest.class, name + ".yaml"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
