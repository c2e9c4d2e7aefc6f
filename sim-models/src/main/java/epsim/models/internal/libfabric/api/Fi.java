package epsim.models.internal.libfabric.api;

import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The inline functions of libfabric's headers. Each only calls the provider, as its original does. */
public final class Fi {
    private static final String FABRIC = "include/rdma/fabric.h";
    private static final String DOMAIN = "include/rdma/fi_domain.h";
    private static final String ENDPOINT = "include/rdma/fi_endpoint.h";
    private static final String QUEUES = "include/rdma/fi_eq.h";
    private static final String TAGGED = "include/rdma/fi_tagged.h";
    private static final String CONNECTIONS = "include/rdma/fi_cm.h";
    private static final String RMA = "include/rdma/fi_rma.h";

    private Fi() {}

    @Upstream(value = "fi_close", file = FABRIC)
    public static int close(Fid fid) {
        return fid.close();
    }

    @Upstream(value = "fi_domain", file = DOMAIN)
    public static Opened<Domain> domain(Fabric fabric, String name, Domain.Attributes attributes, Endpoint.Type type) {
        return fabric.openDomain(name, attributes, type);
    }

    @Upstream(value = "fi_cq_open", file = DOMAIN)
    public static Opened<CompletionQueue> cqOpen(Domain domain, String name, CompletionQueue.Attributes attributes) {
        return domain.openCompletionQueue(name, attributes);
    }

    @Upstream(value = "fi_cq_open", file = DOMAIN)
    public static Opened<CompletionQueue> cqOpen(
            Domain domain, String name, CompletionQueue.Attributes attributes, int size) {
        return domain.openCompletionQueue(name, attributes, size);
    }

    @Upstream(value = "fi_cntr_open", file = DOMAIN)
    public static Opened<Counter> cntrOpen(Domain domain, String name, Counter.Attributes attributes) {
        return domain.openCounter(name, attributes);
    }

    @Upstream(value = "fi_av_open", file = DOMAIN)
    public static Opened<AddressVector> avOpen(Domain domain, String name) {
        return domain.openAddressVector(name);
    }

    @Upstream(value = "fi_av_insert", file = DOMAIN)
    public static long avInsert(AddressVector av, FabricPeer peer) {
        return av.insert(peer);
    }

    @Upstream(value = "fi_av_remove", file = DOMAIN)
    public static int avRemove(AddressVector av, long address) {
        return av.remove(address);
    }

    @Upstream(value = "fi_mr_reg", file = DOMAIN)
    public static Opened<Fid> mrReg(Domain domain, String name, long buffer, long length) {
        return domain.registerMemory(name, buffer, length);
    }

    @Upstream(value = "fi_mr_reg", file = DOMAIN)
    public static Opened<MemoryRegion> mrRegTarget(Domain domain, String name, long buffer, long length) {
        return domain.registerTarget(name, buffer, length);
    }

    @Upstream(value = "fi_mr_bind", file = DOMAIN)
    public static int mrBind(MemoryRegion mr, Endpoint ep) {
        return mr.bind(ep);
    }

    @Upstream(value = "fi_mr_enable", file = DOMAIN)
    public static int mrEnable(MemoryRegion mr) {
        return mr.enable();
    }

    @Upstream(value = "fi_passive_ep", file = ENDPOINT)
    public static Opened<PassiveEndpoint> passiveEp(Fabric fabric, String name) {
        return fabric.openPassiveEndpoint(name);
    }

    @Upstream(value = "fi_pep_bind", file = ENDPOINT)
    public static int pepBind(PassiveEndpoint pep, EventQueue eq) {
        return pep.bind(eq);
    }

    @Upstream(value = "fi_endpoint", file = ENDPOINT)
    public static Opened<Endpoint> endpoint(Domain domain, String name, PassiveEndpoint.Request request) {
        return domain.openEndpoint(name, request);
    }

    @Upstream(value = "fi_endpoint", file = ENDPOINT)
    public static Opened<Endpoint> endpoint(Domain domain, String name, Endpoint.Type type) {
        return domain.openEndpoint(name, type);
    }

    @Upstream(value = "fi_ep_bind", file = ENDPOINT)
    public static int epBind(Endpoint ep, CompletionQueue cq, Endpoint.Direction direction) {
        return ep.bind(cq, direction);
    }

    @Upstream(value = "fi_ep_bind", file = ENDPOINT)
    public static int epBind(Endpoint ep, AddressVector av) {
        return ep.bind(av);
    }

    @Upstream(value = "fi_ep_bind", file = ENDPOINT)
    public static int epBind(Endpoint ep, EventQueue eq) {
        return ep.bind(eq);
    }

    @Upstream(value = "fi_ep_bind", file = ENDPOINT)
    public static int epBind(Endpoint ep, Counter cntr, Set<Counter.Event> flags) {
        return ep.bind(cntr, flags);
    }

    @Upstream(value = "fi_enable", file = ENDPOINT)
    public static int enable(Endpoint ep) {
        return ep.enable();
    }

    @Upstream(value = "fi_cancel", file = ENDPOINT)
    public static int cancel(Endpoint ep, long context) {
        return ep.cancel(context);
    }

    @Upstream(value = "fi_send", file = ENDPOINT)
    public static int send(Endpoint ep, Transfer transfer) {
        return ep.send(transfer);
    }

    @Upstream(value = "fi_sendv", file = ENDPOINT)
    public static int sendv(Endpoint ep, Transfer transfer) {
        return ep.sendVector(transfer);
    }

    @Upstream(value = "fi_recv", file = ENDPOINT)
    public static int recv(Endpoint ep, Transfer transfer) {
        return ep.receive(transfer);
    }

    @Upstream(value = "fi_tsend", file = TAGGED)
    public static int tsend(Endpoint ep, Transfer transfer) {
        return ep.send(transfer);
    }

    @Upstream(value = "fi_tsendv", file = TAGGED)
    public static int tsendv(Endpoint ep, Transfer transfer) {
        return ep.sendVector(transfer);
    }

    @Upstream(value = "fi_trecv", file = TAGGED)
    public static int trecv(Endpoint ep, Transfer transfer) {
        return ep.receive(transfer);
    }

    @Upstream(value = "fi_trecvmsg", file = TAGGED)
    public static int trecvmsg(Endpoint ep, Transfer transfer, Peek flags) {
        return ep.peek(transfer, flags);
    }

    @Upstream(value = "fi_read", file = RMA)
    public static int read(Endpoint ep, Transfer transfer) {
        return ep.read(transfer);
    }

    @Upstream(value = "fi_recvmsg", file = ENDPOINT)
    public static int recvmsg(Endpoint ep, Transfer transfer, long minimumFree) {
        return ep.receiveMany(transfer, minimumFree);
    }

    @Upstream(value = "fi_connect", file = CONNECTIONS)
    public static int connect(Endpoint ep, FabricPeer peer) {
        return ep.connect(peer);
    }

    @Upstream(value = "fi_listen", file = CONNECTIONS)
    public static int listen(PassiveEndpoint pep) {
        return pep.listen();
    }

    @Upstream(value = "fi_accept", file = CONNECTIONS)
    public static int accept(Endpoint ep) {
        return ep.accept();
    }

    @Upstream(value = "fi_reject", file = CONNECTIONS)
    public static int reject(PassiveEndpoint pep, PassiveEndpoint.Request request) {
        return pep.reject(request);
    }

    @Upstream(value = "fi_shutdown", file = CONNECTIONS)
    public static int shutdown(Endpoint ep) {
        return ep.shutdown();
    }

    @Upstream(value = "fi_cq_read", file = QUEUES)
    public static int cqRead(CompletionQueue cq, int count, Consumer<Completion> sink) {
        return cq.read(count, sink);
    }

    @Upstream(value = "fi_cq_readerr", file = QUEUES)
    public static int cqReaderr(CompletionQueue cq, Consumer<Completion> sink) {
        return cq.readError(sink);
    }

    @Upstream(value = "fi_cq_sread", file = QUEUES)
    public static int cqSread(CompletionQueue cq, int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        return cq.blockingRead(count, timeout, sink);
    }

    @Upstream(value = "fi_cq_signal", file = QUEUES)
    public static int cqSignal(CompletionQueue cq) {
        return cq.signal();
    }

    @Upstream(value = "fi_cntr_read", file = QUEUES)
    public static long cntrRead(Counter cntr) {
        return cntr.read();
    }

    @Upstream(value = "fi_cntr_readerr", file = QUEUES)
    public static long cntrReaderr(Counter cntr) {
        return cntr.readErrors();
    }

    @Upstream(value = "fi_cntr_wait", file = QUEUES)
    public static int cntrWait(Counter cntr, long threshold, Optional<Duration> timeout) {
        return cntr.await(threshold, timeout);
    }

    @Upstream(value = "fi_eq_open", file = QUEUES)
    public static Opened<EventQueue> eqOpen(Fabric fabric, String name) {
        return fabric.openEventQueue(name);
    }

    @Upstream(value = "fi_eq_read", file = QUEUES)
    public static int eqRead(
            EventQueue eq, Consumer<EventQueue.Event> sink, Consumer<PassiveEndpoint.Request> requests) {
        return eq.read(sink, requests);
    }

    @Upstream(value = "fi_eq_readerr", file = QUEUES)
    public static int eqReaderr(EventQueue eq, Consumer<EventQueue.Event> sink) {
        return eq.readError(sink);
    }
}
