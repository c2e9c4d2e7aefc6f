package epsim.models.internal.libfabric.shm;

import epsim.core.Cell;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Another process of the host, with one endpoint whose name stays the same when it restarts. */
final class ShmPeer implements FabricPeer {
    /** Stands for its name. */
    final int number;

    private final Shm shm;
    private final String name;

    /** The address to which its living process is attached, or NULL. */
    private final Cell life;

    private final Cell awake;

    ShmPeer(Shm shm, String name, int number) {
        this.shm = shm;
        this.name = name;
        this.number = number;
        life = shm.sim.cell(0);
        awake = shm.sim.cell(0);
        start();
    }

    private void start() {
        Segment region = new Segment(shm, name);
        long address = shm.heap.global(8, name);
        shm.heap.attach(
                address, shm.lendsCommands ? new ReturnPeer(shm, region, number) : new RespPeer(shm, region, number));
        life.set(address);
    }

    private @Nullable PeerProcess process() {
        long address = life.get();
        return address == 0 ? null : shm.heap.attached(address, PeerProcess.class);
    }

    /** What {@code shm_open} finds under its name. The provider's signal handler removes the file of a process that is killed. */
    @Nullable
    Segment file() {
        PeerProcess process = process();
        return process == null ? null : process.region;
    }

    /** Lets it run, some time from now, until it has nothing to do. */
    void wake() {
        PeerProcess process = process();
        if (process == null || awake.get() != 0 || !process.mayHaveWork()) {
            return;
        }
        awake.set(1);
        shm.sim.post(() -> name + " polls", () -> {
            awake.set(0);
            PeerProcess running = process();
            if (running != null) {
                running.run();
            }
        });
    }

    @Override
    public void die() {
        PeerProcess process = process();
        if (process != null) {
            process.die(awake.get() != 0);
            life.set(0);
        }
    }

    @Override
    public void restart() {
        die();
        start();
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag) {
        send(to, size, tag, Set.of());
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag, Set<TransmitFlag> flags) {
        order(to, new Request(Op.ofMessage(tag), size, tag.orElse(0), flags, 0, 0, 0));
    }

    @Override
    public void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
        order(to, rma(Op.WRITE, memory, flags));
    }

    @Override
    public void read(Endpoint from, RemoteAccess memory) {
        order(from, rma(Op.READ_REQ, memory, Set.of()));
    }

    private Request rma(Op op, RemoteAccess memory, Set<TransmitFlag> flags) {
        long target = shm.heap.global(8, "fi_rma_iov");
        shm.heap.attach(target, memory);
        return new Request(op, memory.length(), 0, flags, 0, 0, target);
    }

    private void order(Endpoint to, Request request) {
        PeerProcess process = process();
        if (process != null) {
            process.order(((SmrEp) to).file.get(), request);
            wake();
        }
    }
}
