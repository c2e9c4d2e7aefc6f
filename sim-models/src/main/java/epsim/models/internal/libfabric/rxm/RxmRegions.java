package epsim.models.internal.libfabric.rxm;

import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import java.util.List;

/** What each buffer of a rendezvous has in its {@code mr}. A region holds tcp's domain open. */
@Upstream(file = "prov/rxm/src/rxm_domain.c")
final class RxmRegions {
    private final RxmEp ep;
    private final Channel<Registration> registrations;

    private record Registration(RxmBuffer buffer, Fid region) {}

    RxmRegions(Sim sim, RxmEp ep) {
        this.ep = ep;
        registrations = sim.channel();
    }

    /** Registers the buffer's part of the application's memory. Returns 0 or a negative error. */
    @Upstream("rxm_msg_mr_regv")
    int register(RxmBuffer buffer, boolean forPeersWrite) {
        String name = ep.name() + ".rndv_mr";
        long memory = buffer.get(RxmBuffer.IOV_BASE);
        long length = buffer.get(RxmBuffer.IOV_LEN);
        Opened<? extends Fid> opened = forPeersWrite
                ? ep.domain.msgDomain.registerTarget(name, memory, length)
                : ep.domain.msgDomain.registerMemory(name, memory, length);
        if (!(opened instanceof Opened.Ok<? extends Fid> ok)) {
            return ((Opened.Failed<?>) opened).error().result();
        }
        if (forPeersWrite) {
            buffer.set(RxmBuffer.KEY, ((MemoryRegion) ok.object()).key());
        }
        forget(buffer);
        registrations.add(new Registration(buffer, ok.object()));
        return 0;
    }

    @Upstream("rxm_msg_mr_closev")
    void close(RxmBuffer buffer) {
        for (Registration open : registrations.snapshot()) {
            if (open.buffer().equals(buffer)) {
                open.region().close();
            }
        }
        forget(buffer);
    }

    /** The buffers that have a region open. */
    List<RxmBuffer> holders() {
        return registrations.snapshot().stream().map(Registration::buffer).toList();
    }

    private void forget(RxmBuffer buffer) {
        registrations.removeIf(open -> open.buffer().equals(buffer));
    }
}
