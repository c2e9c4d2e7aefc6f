package epsim.models.internal.ucx.uct;

import epsim.core.Sim;
import epsim.core.Upstream;

/** The callbacks that UCX's test gives to the transport. */
@Upstream(file = TestProcess.FILE)
final class TestCallbacks implements TagInterface.Callbacks {
    private final Sim sim;

    TestCallbacks(Sim sim) {
        this.sim = sim;
    }

    @Override
    @Upstream("test_tag::tag_consumed")
    public void consumed(long context) {
        new Receive(sim.heap(), context).set(Receive.CONSUMED, 1);
    }

    @Override
    @Upstream("test_tag::completed")
    public void completed(long context, int status) {
        Receive receive = new Receive(sim.heap(), context);
        receive.set(Receive.COMPLETED, 1);
        receive.set(Receive.STATUS, status);
    }

    @Override
    @Upstream("test_tag::unexp_eager")
    public void unexpected(long length, long tag, long immediate) {
        Receive receive = new Receive(sim.heap(), immediate);
        sim.note(() -> "the callback takes the immediate data, " + (immediate == 0 ? "0" : receive.toString())
                + ", for its receive context");
        // The source has the stores first. The report's fault address says that its compiler moved this load up.
        long wanted = receive.get(Receive.TAG);
        receive.set(Receive.UNEXPECTED, 1);
        receive.set(Receive.STATUS, Status.OK);
        if (wanted == tag) {
            sim.heap().fill(receive.get(Receive.BUFFER), Math.min(length, receive.get(Receive.LENGTH)), 1);
        }
    }
}
