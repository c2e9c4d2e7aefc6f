package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** xnet's counter. Reading it drives every endpoint of the domain. */
@Upstream(file = "prov/tcp/src/xnet_cq.c")
final class XnetCntr extends UtilCntr {
    private static final Struct CNTR = UtilCntr.extend("xnet_cntr");

    final DomainPointer domainPointer;

    /** Where the application serializes its calls, it needs no wait object and waits on the domain's poll set. */
    private XnetCntr(XnetDomain domain, long address, String name, Attributes attributes) {
        super(
                domain,
                address,
                name,
                new Attributes(attributes.waitObject() && domain.attributes().threading() != Domain.Threading.DOMAIN));
        domainPointer = new DomainPointer(domain);
        if (hasWaitObject()) {
            domain.engineToWatch();
        }
    }

    @Upstream("xnet_cntr_open")
    static @Nullable XnetCntr open(XnetDomain domain, String name, Attributes attributes) {
        return Allocation.create(
                domain.sim().heap(), CNTR, name, "xnet_cntr_open", at -> new XnetCntr(domain, at, name, attributes));
    }

    @Override
    protected XnetDomain boundDomain() {
        return domainPointer.get();
    }

    @Override
    @Upstream("xnet_cntr_progress")
    protected void progress() {
        boundDomain().progress().progress();
    }

    @Override
    public int await(long threshold, Optional<Duration> timeout) {
        return hasWaitObject() ? super.await(threshold, timeout) : cntrWait(threshold, timeout);
    }

    /** Unlike util's, it sleeps for as long as no socket is ready. */
    @Upstream("xnet_cntr_wait")
    private int cntrWait(long threshold, Optional<Duration> timeout) {
        long errorsBefore = readErrors();
        Timer timer = timeout.map(sim::timer).orElse(null);
        PollSet sockets = boundDomain().progress().sockets;
        Loop loop = sim.pollingLoop();
        int result;
        while ((result = outcome(threshold, errorsBefore, timer)) == Errno.EAGAIN.result()) {
            loop.lap();
            sim.await(
                    "a socket of the counter's domain", () -> sockets.isReady() || (timer != null && timer.expired()));
            progress();
        }
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }
}
