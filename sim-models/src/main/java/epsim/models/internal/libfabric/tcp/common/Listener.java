package epsim.models.internal.libfabric.tcp.common;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import epsim.core.Cell;
import epsim.core.Heap;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEq;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.api.RejectableRequest;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilEq;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An application's passive endpoint, of either generation. */
public abstract class Listener implements PassiveEndpoint, Reachable {
    protected final Heap heap;
    protected final TcpVersion version;
    private final Port port;
    private final Sim sim;
    /** The requests for which an endpoint was opened. */
    private final Ref<ImmutableList<Handle>> taken;

    private @Nullable PassiveEp pep;

    /** The handle of an {@code FI_CONNREQ}. */
    public abstract class Handle extends ConnHandle implements RejectableRequest {
        /** How many of its endpoint and its listener are open, from {@code fi_endpoint} until it is answered. Otherwise 0. */
        private final Cell holders = sim.cell(0);

        protected Handle(String name, Socket socket, PollSet sockets) {
            super(Listener.this.heap, name, pep(), socket, sockets);
        }

        /** Reads the request, and passes it on to the application. */
        protected final void report() {
            readRequest();
            eq().write(EqEntry.Kind.CONNREQ, address(), 0);
        }

        /** An endpoint owns its socket from now on. */
        final void take() {
            holders.set(2);
            taken.set(ImmutableList.<Handle>builder()
                    .addAll(takenRequests())
                    .add(this)
                    .build());
        }

        final void free() {
            holders.set(0);
            heap.free(address());
        }

        /** For our {@code close-frees-request}: once its endpoint and its listener have closed, nobody can answer it. */
        final void holderCloses() {
            if (holders.get() == 1) {
                free();
            } else if (holders.get() == 2) {
                holders.set(1);
            }
        }

        @Override
        public final boolean outlivesEndpointOpen() {
            return keepsRequests();
        }

        @Override
        public final PassiveEndpoint listener() {
            return Listener.this;
        }

        @Override
        public final FabricPeer peer() {
            return socket.peer();
        }
    }

    protected Listener(TcpFabric fabric, String name) {
        sim = fabric.sim;
        taken = sim.ref();
        heap = sim.heap();
        version = fabric.version;
        port = new Port(fabric.settings, name, null);
    }

    /** Allocates the struct. */
    public final Opened<PassiveEndpoint> open(String name) {
        pep = PassiveEp.create(heap, name, port, this::accepted);
        return Allocation.opened(pep == null ? null : this);
    }

    /** Makes a {@link Handle} for a socket that has just been accepted. */
    protected abstract void accepted(Socket socket);

    protected final PassiveEp pep() {
        return requireNonNull(pep);
    }

    /** Follows the pointer unchecked. */
    protected final UtilEq eq() {
        return heap.attached(pep().get(PassiveEp.EQ), UtilEq.class);
    }

    protected final boolean hasEq() {
        return pep().get(PassiveEp.EQ) != 0;
    }

    @Override
    public final Port localAddress() {
        return port;
    }

    @Override
    @Upstream(value = "ofi_pep_bind_eq", file = "prov/util/src/util_pep.c")
    public final int bind(EventQueue queue) {
        UtilEq eq = (UtilEq) queue;
        pep().set(PassiveEp.EQ, eq.address());
        eq.hold();
        return 0;
    }

    @Override
    public final int listen() {
        return ((MsgEq) eq()).listen(pep());
    }

    protected static int refuse(Request request) {
        Handle handle = (Handle) request;
        if (handle.holders.get() == 0) {
            handle.reject();
        } else {
            handle.touch();
            handle.free();
        }
        return 0;
    }

    /** Whether a request outlives {@code fi_endpoint}. */
    protected boolean keepsRequests() {
        return true;
    }

    private ImmutableList<Handle> takenRequests() {
        return Objects.requireNonNullElse(taken.get(), ImmutableList.of());
    }

    /** Takes it out of the poll set. Upstream leaves the sockets that it has accepted there, and its requests in the EQ. */
    protected final void leave(PollSet sockets) {
        pep().leave(sockets);
        if (version.has(TcpFix.CLOSE_DROPS_ACCEPTED_SOCKETS)) {
            ConnHandle.dropAllOf(pep(), sockets);
            eq().removeEvents(this::rejectIfOwn);
        }
    }

    private boolean rejectIfOwn(long fid) {
        Optional<Handle> own = heap.findAttached(fid, Handle.class).filter(handle -> handle.listener() == this);
        own.ifPresent(Handle::reject);
        return own.isPresent();
    }

    /** The end of a close. */
    protected final int free() {
        if (version.has(TcpFix.CLOSE_FREES_REQUEST)) {
            takenRequests().forEach(Handle::holderCloses);
        }
        if (hasEq()) {
            eq().release();
        }
        return pep().close();
    }
}
