package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.Slist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.util.RdmConn;

/** {@code xnet_progress.event_list}: what would go to an EQ, for the connections of RDM endpoints. */
@Upstream(file = "prov/tcp/src/xnet_rdm_cm.c")
final class XnetEvents {
    private static final Struct EVENT = Struct.named("xnet_event");
    private static final Field ENTRY = EVENT.field("list_entry");
    static final Field RDM = EVENT.field("rdm");
    private static final Field KIND = EVENT.field("event");
    static final Field FID = EVENT.field("fid");

    static final long REQUEST = 1;
    static final long CONNECTED = 2;
    static final long SHUTDOWN = 3;

    private final Heap heap;
    private final Slist events;

    XnetEvents(Sim sim, long address) {
        heap = sim.heap();
        events = new Slist(sim, address, ENTRY);
    }

    @Upstream(value = "xnet_eq_write", file = "prov/tcp/src/xnet_eq.c")
    void eqWrite(long rdm, long kind, long fid) {
        long event = heap.malloc(EVENT.size(), "xnet_event");
        heap.write(event, RDM, rdm);
        heap.write(event, KIND, kind);
        heap.write(event, FID, fid);
        events.insertTail(event);
    }

    void removeWhere(Field field, long value) {
        long event;
        while ((event = events.removeFirstMatch(each -> heap.read(each, field) == value)) != 0) {
            heap.free(event);
        }
    }

    @Upstream("xnet_handle_event_list")
    void handleEventList() {
        while (!events.isEmpty()) {
            long event = events.removeHead();
            XnetConnections connections = heap.attached(heap.read(event, RDM), XnetRdm.class).connections;
            long kind = heap.read(event, KIND);
            long fid = heap.read(event, FID);
            if (kind == REQUEST) {
                connections.processConnreq(heap.attached(fid, XnetConnHandle.class).socket);
                heap.free(fid);
            } else if (kind == CONNECTED) {
                RdmConn connection = new RdmConn(heap, TcpEp.contextOf(heap, fid));
                connection.set(RdmConn.REMOTE_PID, connection.endpoint().remotePid());
            } else {
                connections.closeAndFree(new RdmConn(heap, TcpEp.contextOf(heap, fid)));
            }
            heap.free(event);
        }
    }
}
