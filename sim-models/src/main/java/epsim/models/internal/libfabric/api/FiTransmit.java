package epsim.models.internal.libfabric.api;

import epsim.core.Upstream;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import java.util.Set;

/** The inline functions that make a write, or a send with flags. They differ only in the name that a stack shows. */
public final class FiTransmit {
    private static final String ENDPOINT = "include/rdma/fi_endpoint.h";
    private static final String TAGGED = "include/rdma/fi_tagged.h";
    private static final String RMA = "include/rdma/fi_rma.h";

    private FiTransmit() {}

    @Upstream(value = "fi_sendmsg", file = ENDPOINT)
    public static int sendmsg(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_senddata", file = ENDPOINT)
    public static int senddata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_inject", file = ENDPOINT)
    public static int inject(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_injectdata", file = ENDPOINT)
    public static int injectdata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_tsendmsg", file = TAGGED)
    public static int tsendmsg(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_tsenddata", file = TAGGED)
    public static int tsenddata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_tinject", file = TAGGED)
    public static int tinject(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_tinjectdata", file = TAGGED)
    public static int tinjectdata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.send(transfer, flags);
    }

    @Upstream(value = "fi_write", file = RMA)
    public static int write(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.write(transfer, flags);
    }

    @Upstream(value = "fi_writemsg", file = RMA)
    public static int writemsg(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.write(transfer, flags);
    }

    @Upstream(value = "fi_writedata", file = RMA)
    public static int writedata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.write(transfer, flags);
    }

    @Upstream(value = "fi_inject_write", file = RMA)
    public static int injectWrite(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.write(transfer, flags);
    }

    @Upstream(value = "fi_inject_writedata", file = RMA)
    public static int injectWritedata(Endpoint ep, Transfer transfer, Set<TransmitFlag> flags) {
        return ep.write(transfer, flags);
    }
}
