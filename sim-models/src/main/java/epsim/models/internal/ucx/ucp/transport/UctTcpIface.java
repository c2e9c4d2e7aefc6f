package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import java.util.ArrayList;
import java.util.List;

/** {@code uct_tcp_iface_t}: the endpoints' event set and their shared pool of send buffers. */
@Upstream(file = "src/uct/tcp/tcp_iface.c")
public final class UctTcpIface implements UctIface {
    final Sim sim;
    final UcpVersion version;
    final UcpConfig config;
    final Callbacks callbacks;
    final Channel<UctTcpEp> endpoints;

    /** Unsent messages, and endpoints that wait for the acknowledgement of a put. */
    final Cell outstanding;

    private final Cell buffersInUse;

    public UctTcpIface(Sim sim, UcpVersion version, UcpConfig config, Callbacks callbacks) {
        this.sim = sim;
        this.version = version;
        this.config = config;
        this.callbacks = callbacks;
        endpoints = sim.channel();
        outstanding = sim.cell(0);
        buffersInUse = sim.cell(0);
    }

    @Override
    @Upstream(value = "uct_tcp_ep_create", file = UctTcpEp.FILE)
    public long epCreate(UcpPeer peer, String name) {
        long address = Memtrack.calloc(sim.heap(), UctTcpEpStruct.SIZE, "uct_tcp_ep_t");
        if (address == 0) {
            return UcsStatus.NO_MEMORY.asPointer();
        }
        sim.heap().rename(address, () -> name);
        PeerStream socket = new PeerStream(sim, peer, name, true);
        if (!socket.open()) {
            Memtrack.free(sim.heap(), address);
            return UcsStatus.UNREACHABLE.asPointer();
        }
        UctTcpEp ep = new UctTcpEp(this, address, socket);
        sim.heap().attach(address, ep);
        endpoints.add(ep);
        ep.connStart();
        return address;
    }

    @Override
    @Upstream("uct_tcp_iface_progress")
    public void progress() {
        List<Event> events = new ArrayList<>();
        for (UctTcpEp ep : endpoints.snapshot()) {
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
            event.ep.progressAmRx();
        }
        if (event.writable) {
            event.ep.progressDataTx();
        }
    }

    @Override
    @Upstream("uct_tcp_iface_flush")
    public UcsStatus flush() {
        return outstanding.get() == 0 ? UcsStatus.OK : UcsStatus.INPROGRESS;
    }

    @Override
    @Upstream("uct_tcp_iface_ep_list_cleanup")
    public void close() {
        for (UctTcpEp ep : endpoints.snapshot()) {
            ep.destroy();
        }
    }

    /** Takes an element of {@code tx_mpool}, or returns NULL. */
    long txMpoolGet() {
        if (txMpoolIsEmpty()) {
            return 0;
        }
        buffersInUse.add(1);
        return sim.heap().malloc(CompletionWaiters.SIZE, "tcp send buffer");
    }

    boolean txMpoolIsEmpty() {
        return config.txMaxBufs() != 0 && buffersInUse.get() >= config.txMaxBufs();
    }

    void txMpoolPut(long buffer) {
        buffersInUse.add(-1);
        sim.heap().free(buffer);
    }

    private record Event(UctTcpEp ep, boolean readable, boolean writable) {}
}
