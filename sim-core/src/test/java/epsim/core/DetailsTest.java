package epsim.core;

import static epsim.core.Sweeps.ASAN;
import static epsim.core.Sweeps.firstFinding;
import static epsim.core.Sweeps.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Different failures in one place have different signatures. */
class DetailsTest {
    @Test
    void aDeadlockSaysWhyTheLockIsNotFree() {
        Program program = sim -> {
            Mutex lock = sim.mutex("lock");
            if (sim.choose("holder", 2) == 0) {
                lock.lock();
            } else {
                sim.spawn("other", lock::lock).join();
            }
            lock.lock();
        };
        assertThat(details(program))
                .containsExactlyInAnyOrder("the thread holds the lock itself", "another thread keeps the lock");
    }

    @Test
    void assertionsDifferInTheirWordsAndNotInTheirNumbers() {
        Program program = sim ->
                sim.check(false, (sim.choose("which", 2) == 0 ? "head" : "tail") + " == " + sim.choose("value", 9));
        assertThat(details(program)).containsExactlyInAnyOrder("head == N", "tail == N");
    }

    @Test
    void leaksDifferInThePartAndNotInTheOwner() {
        Program program = sim -> List.of("one", "main.two", "one.rx_pool", "main.two.rx_pool", "one.tx_pool[3]")
                .forEach(name -> sim.heap().malloc(8, name));
        assertThat(details(program)).containsExactly("", "the block rx_pool", "the block tx_pool");
    }

    @Test
    void aWildPointerIsDescribedByWhereItPoints() {
        Finding finding = firstFinding(
                sim -> sim.heap().attached(sim.heap().calloc(64, "ep.buffer") + 16, StringBuilder.class), ASAN);
        assertThat(finding.message())
                .contains("16 bytes inside of 64-byte region ep.buffer")
                .doesNotContain("StringBuilder");
    }

    private static List<String> details(Program program) {
        return outcomes(program, ASAN, 30).stream()
                .flatMap(outcome -> outcome.findings().stream())
                .map(Finding::signature)
                .distinct()
                .map(Finding.Signature::detail)
                .toList();
    }
}
