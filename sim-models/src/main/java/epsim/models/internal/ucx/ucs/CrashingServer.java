package epsim.models.internal.ucx.ucs;

import static java.util.Objects.requireNonNull;

import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.Model;
import epsim.models.StepContext;
import epsim.models.internal.os.Mappings;
import epsim.models.internal.os.Signal;
import epsim.models.internal.os.SignalAction;
import epsim.models.internal.os.Signals;
import java.util.Set;

/**
 * The reporter's process, a DAOS server. Its own crash is injected and is no finding: the question is what UCX does
 * next. Its functions are frames only, so that a second fault shows the first one beneath it.
 */
final class CrashingServer implements Model {
    /** The report does not say where the first fault was. */
    private static final long FAULT_ADDRESS = 0;

    private final Sim sim;
    private final Signals signals;
    private final Mappings mappings;
    private final ErrorSignalHandler ucx;

    CrashingServer(Sim sim, ErrorSignalHandler.Mode mode, Set<UcsFix> fixes) {
        this.sim = sim;
        signals = new Signals(sim);
        mappings = new Mappings(sim);
        ucx = new ErrorSignalHandler(sim, signals, mappings, mode, fixes, () -> {
            throw signals.kill(Signal.SIGKILL);
        });
    }

    @Override
    public int perform(String step, StepContext context) {
        switch (step) {
            case "load-ucx" -> ucx.debugInit();
            case "install-handler" -> installOwnHandler();
            case "exhaust-memory" -> mappings.limit(context.number("pages-left"));
            case "crash" -> {
                Signal fatal = crtHandleRpc(Signal.valueOf("SIG" + UcsProvider.constant(context.word("signal"))));
                throw sim.exit("killed by " + fatal + " after the application's own first fault; UCX printed "
                        + ucx.printed());
            }
            default -> throw new IllegalArgumentException(step);
        }
        return 0;
    }

    private void installOwnHandler() {
        for (Signal signal : ErrorSignalHandler.ERROR_SIGNALS) {
            Ref<SignalAction> previous = sim.ref();
            SignalAction.Handler handler = (caught, address) -> {
                sim.note(
                        () -> "the application's handler restores the previous action and raises " + caught + " again");
                signals.setAction(caught, requireNonNull(previous.get()));
                signals.raise(caught);
            };
            previous.set(signals.setAction(signal, handler));
        }
    }

    @Upstream(value = "crt_handle_rpc", file = "src/cart/crt_rpc.c")
    private Signal crtHandleRpc(Signal signal) {
        return dsObjRwHandler(signal);
    }

    @Upstream(value = "ds_obj_rw_handler", file = "src/object/srv_obj.c")
    private Signal dsObjRwHandler(Signal signal) {
        return dtxLeaderEnd(signal);
    }

    @Upstream(value = "dtx_leader_end", file = "src/dtx/dtx_common.c")
    private Signal dtxLeaderEnd(Signal signal) {
        return dtxAbort(signal);
    }

    @Upstream(value = "dtx_abort", file = "src/dtx/dtx_rpc.c")
    private Signal dtxAbort(Signal signal) {
        return vosDtxAbort(signal);
    }

    @Upstream(value = "vos_dtx_abort", file = "src/vos/vos_dtx.c")
    private Signal vosDtxAbort(Signal signal) {
        return dtxRecRelease(signal);
    }

    @Upstream(value = "dtx_rec_release", file = "src/vos/vos_dtx.c")
    private Signal dtxRecRelease(Signal signal) {
        return pmemTxFree(signal);
    }

    @Upstream(value = "pmem_tx_free", file = "src/common/mem.c")
    private Signal pmemTxFree(Signal signal) {
        return pmemobjTxXfree(signal);
    }

    @Upstream(value = "pmemobj_tx_xfree", file = "libpmemobj.so.1")
    private Signal pmemobjTxXfree(Signal signal) {
        return pallocDeferFreeCreate(signal);
    }

    @Upstream(value = "palloc_defer_free_create", file = "libpmemobj.so.1")
    private Signal pallocDeferFreeCreate(Signal signal) {
        sim.note(() -> "the first fault: " + signal + " in palloc_defer_free_create");
        return signals.fault(signal, FAULT_ADDRESS);
    }
}
