package epsim.models.internal.tcp;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.internal.util.UtilCq;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code xnet_cq}. Reading it drives every endpoint of the domain. */
@Upstream(file = "prov/tcp/src/xnet_cq.c")
final class XnetCq extends UtilCq {
    private static final Struct CQ = UtilCq.extend("xnet_cq");

    private final XnetProgress engine;

    private XnetCq(XnetDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        engine = domain.progress;
    }

    @Upstream("xnet_cq_open")
    static @Nullable XnetCq open(XnetDomain domain, String name, Attributes attributes) {
        return Allocation.create(domain.sim().heap(), CQ, name, "xnet_cq_open", address -> {
            XnetCq cq = new XnetCq(domain, address, name, attributes);
            return cq.init() == 0 ? cq : null;
        });
    }

    @Override
    @Upstream("xnet_cq_readfrom")
    public int read(int count, Consumer<Completion> sink) {
        return engine.locked(() -> readFrom(count, sink));
    }

    @Override
    @Upstream("xnet_cq_readerr")
    public int readError(Consumer<Completion> sink) {
        return engine.locked(() -> takeError(sink));
    }

    @Override
    @Upstream("xnet_cq_progress")
    protected void progress() {
        engine.run();
    }

    @Override
    protected boolean descriptorsReady() {
        return engine.sockets.isReady();
    }

    @Override
    @Upstream("xnet_cq_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), cleanUp());
    }
}
