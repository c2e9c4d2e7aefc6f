package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import java.util.ArrayList;
import java.util.List;

/** {@code uct_tcp_iface_t}: the endpoints' event set and their shared pool of send buffers. */
@Upstream(file = "src/uct/tcp/tcp_iface.c")
public final class TcpIface implements Iface {
    /**
     * The settings and upstream commits that tcp depends on.
     *
     * @param socketMessages how many messages a socket takes before it is full
     * @param maxBuffers {@code UCX_TCP_TX_MAX_BUFS}; 0 is no limit
     * @param dispatchStops whether a pending request that lacks resources ends the dispatch
     * @param destroyCompletesPuts whether destroying an endpoint completes what waits for an acknowledgement
     * @param flushesRemotely whether this is the later tcp, whose flush waits for the peer, or cancels, or fails
     */
    public record Config(
            int socketMessages,
            int maxBuffers,
            boolean dispatchStops,
            boolean destroyCompletesPuts,
            boolean flushesRemotely) {}

    final Sim sim;
    final Config config;
    final Callbacks callbacks;
    final Channel<TcpEp> endpoints;

    /** Unsent messages, and endpoints that wait for the acknowledgement of a put. */
    final Cell outstanding;

    private final Cell buffersInUse;

    public TcpIface(Sim sim, Config config, Callbacks callbacks) {
        this.sim = sim;
        this.config = config;
        this.callbacks = callbacks;
        endpoints = sim.channel();
        outstanding = sim.cell(0);
        buffersInUse = sim.cell(0);
    }

    @Override
    @Upstream(value = "uct_tcp_ep_create", file = TcpEp.FILE)
    public long connect(RemoteProcess peer, String name) {
        long address = Memtrack.calloc(sim.heap(), TcpEpStruct.SIZE, "uct_tcp_ep_t");
        if (address == 0) {
            return Status.NO_MEMORY.asPointer();
        }
        sim.heap().rename(address, () -> name);
        Connection socket = new Connection(sim, peer, name, true);
        if (!socket.open()) {
            Memtrack.free(sim.heap(), address);
            return Status.UNREACHABLE.asPointer();
        }
        TcpEp ep = new TcpEp(this, address, socket);
        sim.heap().attach(address, ep);
        endpoints.add(ep);
        ep.requestConnection();
        return address;
    }

    @Override
    @Upstream("uct_tcp_iface_progress")
    public void progress() {
        List<Event> events = new ArrayList<>();
        for (TcpEp ep : endpoints.snapshot()) {
            Event event = new Event(ep, ep.isReadable(), ep.isWritable());
            if (event.readable || event.writable) {
                events.add(event);
            }
        }
        for (Event event : events) {
            handleEvents(event);
        }
    }

    @Upstream("uct_tcp_iface_handle_events")
    private static void handleEvents(Event event) {
        if (event.readable) {
            event.ep.progressReceive();
        }
        if (event.writable) {
            event.ep.progressSend();
        }
    }

    @Override
    @Upstream("uct_tcp_iface_flush")
    public Status flush() {
        return outstanding.get() == 0 ? Status.OK : Status.INPROGRESS;
    }

    @Override
    @Upstream("uct_tcp_iface_ep_list_cleanup")
    public void close() {
        for (TcpEp ep : endpoints.snapshot()) {
            ep.destroy();
        }
    }

    /** Takes an element of {@code tx_mpool}, or returns NULL. */
    long takeBuffer() {
        if (config.maxBuffers != 0 && buffersInUse.get() >= config.maxBuffers) {
            return 0;
        }
        buffersInUse.add(1);
        return sim.heap().malloc(Waiters.SIZE, "tcp send buffer");
    }

    void releaseBuffer(long buffer) {
        buffersInUse.add(-1);
        sim.heap().free(buffer);
    }

    private record Event(TcpEp ep, boolean readable, boolean writable) {}
}
