package epsim.models.internal.libfabric.rxm;

import epsim.core.Loop;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEq;
import epsim.models.internal.libfabric.api.EqEntry;
import java.util.ArrayList;
import java.util.List;

/** The thread that an endpoint has under {@code FI_PROGRESS_AUTO}. */
@Upstream(file = "prov/rxm/src/rxm_conn.c")
final class RxmProgressThread {
    private final Sim sim;
    private final RxmEp ep;
    private final Ref<SimThread> thread;

    RxmProgressThread(Sim sim, RxmEp ep) {
        this.sim = sim;
        this.ep = ep;
        thread = sim.ref();
    }

    void start() {
        ep.set(RxmEp.DO_PROGRESS, 1);
        Runnable body = ep.version.has(RxmFix.RXM_AUTO_PROGRESS_DATA) ? this::cmDataProgress : this::cmProgress;
        thread.set(sim.spawnDaemon(ep.name() + ".cm_thread", body));
    }

    @Upstream("rxm_stop_listen")
    void stopListen() {
        SimThread running = thread.get();
        if (running != null) {
            ep.setLocked(RxmEp.DO_PROGRESS, 0);
            ep.core.msgEq().write(EqEntry.Kind.NOTIFY, 0, 0);
            running.join();
        }
    }

    @Upstream("rxm_cm_progress")
    private void cmProgress() {

        ep.lock().lock();
        while (ep.get(RxmEp.DO_PROGRESS) != 0) {
            ep.lock().unlock();
            List<EqEntry> event = new ArrayList<>(1);
            int result;
            if (ep.version.has(RxmFix.RXM_CM_STALE_EVENT)) {
                result = ep.core.msgEq().sread(/* peek= */ true, peeked -> {});
                ep.lock().lock();
                if (result > 0) {
                    result = ep.core.msgEq().readEntry(false, false, event::add);
                }
            } else {
                result = ep.core.msgEq().sread(/* peek= */ false, event::add);
                if (result > 0) {
                    sim.note(() -> "holds a " + event.get(0).kind() + " event, but not yet the endpoint's lock");
                }
                ep.lock().lock();
            }
            ep.connections.dispatch(result, event);
        }
        ep.lock().unlock();
    }

    @Upstream("rxm_cm_data_progress")
    private void cmDataProgress() {
        MsgEq events = ep.core.msgEq();
        MsgCq completions = ep.core.msgCq();
        Loop loop = sim.loop();
        ep.lock().lock();
        while (ep.get(RxmEp.DO_PROGRESS) != 0) {
            ep.lock().unlock();
            loop.lap();
            if (events.trywait() && completions.trywait()) {
                sim.await("an event or a completion", () -> events.isReady() || completions.isReady());
            }
            ep.progress();
            ep.lock().lock();
            ep.connections.progress();
        }
        ep.lock().unlock();
    }
}
