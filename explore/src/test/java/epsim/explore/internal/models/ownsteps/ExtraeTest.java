package epsim.explore.internal.models.ownsteps;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Outcome;
import java.util.Collections;
import org.junit.jupiter.api.Test;

final class ExtraeTest {
    private static final String TRIGGER = "setup: [malloc: block, reopen-extrae, run-constructors, free: block]";

    @Test
    void theDepthFollowsTheSimulatedStack() {
        // 48 bytes of callers leave room for 42 cycles of 192 bytes in 8 KiB, and for 170 in 32 KiB.
        assertThat(cycles("8KiB")).isEqualTo(42);
        assertThat(cycles("32KiB")).isEqualTo(170);
    }

    @Test
    void withTheFixATracedFreeLetsTheLoaderFinish() {
        Runs.of("extrae", "version: 4.0.1", TRIGGER.replace("free:", "start-tracing, free:"))
                .assertClean(10);
    }

    @Test
    void usingAClosedLibraryIsMisuse() {
        assertThat(Runs.of("extrae", "setup: [dlopen: library, dlclose: library, use-tls: library]")
                        .findings(1))
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.MISUSE);
    }

    private static int cycles(String stackSize) {
        Outcome outcome = Runs.of("extrae", "version: 4.0.0", "settings: {stack-size: " + stackSize + "}", TRIGGER)
                .first();
        return Collections.frequency(Runs.functions(outcome.findings().get(0)), "_dl_update_slotinfo");
    }
}
