package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code xnet_cq}. Reading it drives every endpoint of the domain. */
@Upstream(file = "prov/tcp/src/xnet_cq.c")
final class XnetCq extends UtilCq implements MsgCq {
    private static final Struct CQ = UtilCq.extend("xnet_cq");

    final DomainPointer domainPointer;
    /** The engine whose epoll descriptor is in the wait object, if that was put there when the CQ was opened. */
    private final @Nullable XnetProgress watched;

    private XnetCq(XnetDomain domain, long address, String name, Attributes attributes, int size) {
        super(domain, address, name, attributes, size);
        domainPointer = new DomainPointer(domain);
        watched = attributes.waitObject() ? domain.engineToWatch() : null;
    }

    @Upstream("xnet_cq_open")
    static @Nullable XnetCq open(XnetDomain domain, String name, Attributes attributes, int size) {
        return Allocation.create(domain.sim().heap(), CQ, name, "xnet_cq_open", address -> {
            XnetCq cq = new XnetCq(domain, address, name, attributes, size);
            return cq.init() == 0 ? cq : null;
        });
    }

    @Override
    protected XnetDomain boundDomain() {
        return domainPointer.get();
    }

    @Override
    @Upstream("xnet_cq_readfrom")
    public int read(int count, Consumer<Completion> sink) {
        return boundDomain().progress().lock.around(() -> ofiCqReadfrom(count, sink));
    }

    @Override
    @Upstream("xnet_cq_readerr")
    public int readError(Consumer<Completion> sink) {
        return boundDomain().progress().lock.around(() -> ofiCqReaderr(sink));
    }

    @Override
    @Upstream("xnet_cq_progress")
    protected void progress() {
        boundDomain().progress().runProgress();
    }

    @Override
    protected boolean descriptorsReady() {
        if (watched != null) {
            return watched.sockets.isReady();
        }
        // With subdomains-watch-at-enable, the move to a sub-domain adds that one's descriptor.
        XnetDomain domain = boundDomain();
        return !(domain instanceof XnetMplexDomain) && domain.progress().sockets.isReady();
    }

    @Override
    @Upstream("xnet_cq_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), ofiCqCleanup());
    }
}
