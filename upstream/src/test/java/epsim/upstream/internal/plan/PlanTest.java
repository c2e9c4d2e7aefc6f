package epsim.upstream.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.Runner;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlanTest {
    private static final Providers PROVIDERS = Providers.load();

    private static Plan ofFirstFailure(String scenario, String... functions) {
        ScenarioTarget target = new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(scenario), PROVIDERS);
        Runner runner = target.newRunner();
        long seed = LongStream.rangeClosed(1, target.seeds())
                .filter(each -> !runner.run(each).findings().isEmpty())
                .findFirst()
                .orElseThrow();
        return Plan.of(runner.trace(seed), target, Set.of(functions));
    }

    @Test
    void aStepsPollsAndRetriesAreToldFromItsCall() {
        assertThat(ofFirstFailure("rxm-rendezvous-keeps-domain").text())
                .containsPattern("call\t\\S+\t0\tfi_send ep\n")
                .containsPattern("again\t\\S+\t0\tfi_cq_read cq\n")
                .containsPattern("again\t\\S+\t0\tfi_send ep\nfinish\t")
                .contains("set\t-\t65536\tsocket-buffer\n")
                .doesNotContain("#");
    }

    @Test
    void aThreadOfTheLibraryGoesByItsFunction() {
        assertThat(ofFirstFailure("rxm-close-wakeup-stolen", "rxm_cm_progress").text())
                .contains("call\trxm_cm_progress#1\t");
    }

    @Test
    void theAllocationThatFailsIsTheOneWithTheModelsStack() {
        Plan plan = ofFirstFailure(
                "efa-failed-enable-stays-enabled", "efa_ibv_cq_poll_list_insert", "efa_qp_create", "efa_rdm_ep_ctrl");
        long line = plan.text()
                        .lines()
                        .takeWhile(move -> !move.startsWith("starve"))
                        .count()
                + 1;
        String log = """
                steering: line N place 1, allocation in efa_qp_create efa_rdm_ep_ctrl
                steering: line N place 2, allocation in efa_ibv_cq_poll_list_insert efa_rdm_ep_ctrl
                """.replace("N", Long.toString(line));

        assertThat(plan.fittedTo(log).text()).contains("starve\tmain\t2\tfi_enable failed\n");
        assertThat(plan.nearby(log)).anyMatch(other -> other.text().contains("starve\tmain\t1\t"));
    }

    @Test
    void aStopIsCountedOnFromTheLastLockThatBothTake() {
        Stop stop = new Stop(
                0,
                1,
                List.of(new Stop.LockOperation(true, List.of("ep_close")), new Stop.LockOperation(false, List.of())),
                List.of(),
                true);
        String log = """
                steering: line 1 place 1, lock in unmodelled
                steering: line 1 place 2, unlock in unmodelled
                steering: line 1 place 3, lock in ep_close
                steering: line 1 place 4, free in ep_close
                steering: line 1 place 5, unlock in ep_close
                steering: line 1 place 6, lock in srx_close
                """;

        assertThat(stop.ranked(Place.in(log, new SymbolTable(Set.of("unmodelled", "ep_close", "srx_close")))))
                .startsWith(6, 5);
    }
}
