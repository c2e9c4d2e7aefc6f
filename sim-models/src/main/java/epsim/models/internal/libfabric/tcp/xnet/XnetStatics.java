package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import org.jspecify.annotations.Nullable;

/** The state of the process that xnet uses: its tables of operations, each thread's {@code errno}, and the application's keys. */
final class XnetStatics {
    private static final Field OPS_OPEN = Struct.named("fi_ops").field("ops_open");

    private final Sim sim;
    private final Cell lastKey;
    /** A table is NULL in the builds that never write it. */
    private final long endpointOps;

    private final long rdmOps;
    /** The threads whose {@code errno} is {@code EAGAIN}. Null in the builds that never look at an old value. */
    private final @Nullable Channel<SimThread> wouldHaveBlocked;

    XnetStatics(Sim sim, TcpVersion version) {
        this.sim = sim;
        lastKey = sim.cell(0);
        endpointOps = table(sim, version, "xnet_ep_fi_ops", TcpFix.TCP_ENDPOINT_OPS_CONSTANT);
        rdmOps = table(sim, version, "xnet_rdm_fid_ops", TcpFix.TCP_RDM_OPS_CONSTANT);
        wouldHaveBlocked = version.has(TcpFix.TCP_HANDSHAKE_IGNORES_OLD_ERRNO) ? null : sim.channel();
    }

    private static long table(Sim sim, TcpVersion version, String name, TcpFix constant) {
        return version.has(TcpFix.TCP_PROFILING) && !version.has(constant)
                ? sim.heap().global(OPS_OPEN.size(), name)
                : 0;
    }

    /** A key that the application has not asked for before. */
    long requestedKey() {
        return lastKey.add(1);
    }

    void setEndpointOpsOpen() {
        setOpsOpen(endpointOps);
    }

    void setRdmOpsOpen() {
        setOpsOpen(rdmOps);
    }

    private void setOpsOpen(long table) {
        if (table != 0) {
            sim.heap().write(table, OPS_OPEN, 1);
        }
    }

    /** A system call of the running thread has failed. */
    void leaveErrno(Errno error) {
        if (wouldHaveBlocked == null || (error == Errno.EAGAIN) == errnoIsEagain()) {
            return;
        }
        if (error == Errno.EAGAIN) {
            wouldHaveBlocked.add(sim.currentThread());
        } else {
            wouldHaveBlocked.removeIf(sim.currentThread()::equals);
        }
    }

    boolean errnoIsEagain() {
        return wouldHaveBlocked != null && wouldHaveBlocked.snapshot().contains(sim.currentThread());
    }
}
