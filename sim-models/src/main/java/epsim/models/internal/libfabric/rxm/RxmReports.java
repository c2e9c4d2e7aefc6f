package epsim.models.internal.libfabric.rxm;

import epsim.core.Upstream;
import epsim.models.fabric.Counter.Event;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.List;

/** How an endpoint tells the application's CQs and counters what has happened. The caller holds the endpoint's lock. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
record RxmReports(RxmEp ep) {
    @Upstream(value = "rxm_cq_write", file = "prov/rxm/src/rxm.h")
    void write(boolean transmit, long context, long length, boolean more) {
        UtilCq cq = ep.boundCq(transmit, UtilCq.class);
        cq.write(context, length, more);
        if (ep.version.has(RxmFix.RXM_COMPLETION_SIGNALS)) {
            cq.signalWait();
        }
    }

    /** Counts the failure of an operation, and writes its entry. */
    void writeError(Event counted, long context, long length, Errno error, boolean more) {
        if (!ep.isSilent()) {
            ep.cntrIncErr(counted);
            ep.boundCq(counted != Event.RECEIVE, UtilCq.class).writeError(context, length, error, more);
        }
    }

    /** Only a write that carries data comes to rxm's notice, so no other is counted. */
    @Upstream("rxm_handle_remote_write")
    void handleRemoteWrite(long length) {
        write(false, 0, length, false);
        ep.cntrInc(Event.REMOTE_WRITE);
    }

    @Upstream("rxm_cq_write_error_all")
    void writeErrorAll(Errno error) {
        ep.boundCq(true, UtilCq.class).writeError(0, 0, error, false);
        ep.boundCq(false, UtilCq.class).writeError(0, 0, error, false);
        List.of(Event.SEND, Event.RECEIVE, Event.WRITE, Event.READ).forEach(ep::cntrIncErr);
    }
}
