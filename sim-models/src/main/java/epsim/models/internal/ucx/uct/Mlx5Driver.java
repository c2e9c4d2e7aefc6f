package epsim.models.internal.ucx.uct;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.core.Upstream;
import java.time.Duration;

/** The kernel's mlx5 driver, which destroys a process's objects one firmware command at a time. */
@Upstream(file = "drivers/net/ethernet/mellanox/mlx5/core/cmd.c")
final class Mlx5Driver {
    /** The fault after which the firmware answers no command. */
    static final String FIRMWARE_HANGS = "firmware-hangs";

    private static final int ENTITIES = 2;

    /** The command QP, the send QP and the one that is reserved for rendezvous. */
    private static final int QUEUE_PAIRS_PER_ENTITY = 3;

    private static final int ENTRY_SIZE = 64;

    private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(60);

    /** The driver asks for 5 s. The rest is what the report's time stamps add, taken to be slack in kernel timers. */
    private static final Duration RECOVERY_TIMEOUT = Duration.ofMillis(5500);

    private final Sim sim;
    private final Cell hung;
    private final Cell busySlots;

    Mlx5Driver(Sim sim, boolean stalled) {
        this.sim = sim;
        hung = sim.cell(stalled ? 1 : 0);
        busySlots = sim.cell(0);
    }

    void destroyObjects() {
        for (int entity = 0; entity < ENTITIES; entity++) {
            destroyMkey();
            for (int pair = 0; pair < QUEUE_PAIRS_PER_ENTITY; pair++) {
                destroyQp();
            }
        }
    }

    @Upstream(value = "mlx5_core_destroy_mkey", file = "drivers/net/ethernet/mellanox/mlx5/core/mr.c")
    private void destroyMkey() {
        cmdExec("DESTROY_MKEY(0x202)");
    }

    @Upstream(value = "mlx5_core_destroy_qp", file = "drivers/infiniband/hw/mlx5/qpc.c")
    private void destroyQp() {
        cmdExec("DESTROY_QP(0x501)");
    }

    /** Only the firmware's answer gives a command's entry and slot back, because until then it may write to them. */
    @Upstream("mlx5_cmd_exec")
    private void cmdExec(String command) {
        int slot = Long.numberOfTrailingZeros(~busySlots.get());
        busySlots.add(1L << slot);
        long entry = sim.heap().calloc(ENTRY_SIZE, "cmd[" + slot + "] of " + command);
        if (hung.get() == 0 && sim.faultPoint(FIRMWARE_HANGS, command)) {
            hung.set(1);
        }
        if (waitFunc(command, slot)) {
            busySlots.add(-(1L << slot));
            sim.heap().free(entry);
        }
    }

    @Upstream("wait_func")
    private boolean waitFunc(String command, int slot) {
        if (hung.get() == 0) {
            return true;
        }
        sim.sleep(COMMAND_TIMEOUT);
        sim.sleep(RECOVERY_TIMEOUT);
        sim.note(() -> "dmesg at " + seconds(sim.now()) + ": cmd[" + slot + "]: " + command + " No done completion");
        return false;
    }

    private static String seconds(Duration time) {
        return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
    }
}
