package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import org.jspecify.annotations.Nullable;

/** tcpx's counter. Like a CQ, it always has a wait object, whose poll set holds the sockets of its connected endpoints. */
@Upstream(file = "prov/tcp/src/tcpx_cq.c")
final class TcpxCntr extends UtilCntr {
    private static final Struct CNTR = UtilCntr.extend("tcpx_cntr");

    final PollSet sockets;

    private TcpxCntr(TcpxDomain domain, long address, String name) {
        super(domain, address, name, new Attributes(true));
        sockets = new PollSet(sim);
    }

    @Upstream("tcpx_cntr_open")
    static @Nullable TcpxCntr open(TcpxDomain domain, String name) {
        return Allocation.create(
                domain.sim().heap(), CNTR, name, "tcpx_cntr_open", at -> new TcpxCntr(domain, at, name));
    }

    @Override
    @Upstream("tcpx_cntr_progress")
    protected void progress() {
        endpoints().lock().lock();
        TcpxCq.tcpxProgress(heap, endpoints(), sockets);
        endpoints().lock().unlock();
    }
}
