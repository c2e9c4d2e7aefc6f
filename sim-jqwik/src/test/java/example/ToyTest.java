package example;

import static epsim.jqwik.SimAssertions.assertClean;

import epsim.core.Sim;
import org.junit.jupiter.api.Test;

class ToyTest {
    @Test
    void closeIsSafeWhileAnotherThreadPolls() {
        assertClean(sim -> closeWhilePolling(sim, /* closeTakesLock= */ true));
    }

    static void closeWhilePolling(Sim sim, boolean closeTakesLock) {
        Toy toy = new Toy(sim, closeTakesLock);
        long ep = toy.open("ep");
        sim.spawn("poller", () -> {
            sim.call(() -> "toy_cq_read(cq)");
            toy.read();
        });
        sim.call(() -> "toy_ep_close(ep)");
        toy.close(ep);
    }
}
