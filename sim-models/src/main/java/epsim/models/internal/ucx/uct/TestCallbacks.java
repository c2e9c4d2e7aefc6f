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
    public void tagConsumed(long context) {
        new RecvCtx(sim.heap(), context).set(RecvCtx.CONSUMED, 1);
    }

    @Override
    @Upstream("test_tag::completed")
    public void completed(long context, int status) {
        RecvCtx receive = new RecvCtx(sim.heap(), context);
        receive.set(RecvCtx.COMP, 1);
        receive.set(RecvCtx.STATUS, status);
    }

    @Override
    @Upstream("test_tag::unexp_eager")
    public void unexpEager(long length, long tag, long immediate) {
        RecvCtx receive = new RecvCtx(sim.heap(), immediate);
        sim.note(() -> "the callback takes the immediate data, " + (immediate == 0 ? "0" : receive.toString())
                + ", for its receive context");
        // The source has the stores first. The report's fault address says that its compiler moved this load up.
        long wanted = receive.get(RecvCtx.TAG);
        receive.set(RecvCtx.UNEXP, 1);
        receive.set(RecvCtx.STATUS, StatusCodes.OK);
        if (wanted == tag) {
            sim.heap().fill(receive.get(RecvCtx.MBUF), Math.min(length, receive.get(RecvCtx.LENGTH)), 1);
        }
    }
}
