package epsim.scenarios.internal.interpreter.objects;

import static java.util.Objects.requireNonNull;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the application knows of a connected endpoint's connection. */
public final class ConnectionState {
    private static final long NONE = 0;
    private static final long PENDING = 1;
    private static final long MADE = 2;
    private static final long FAILED = 3;

    private final EndpointHandle owner;
    private final Cell state;
    private final Ref<Partner> partner;
    private final Cell shutDown;
    /** The request that it was opened for, until {@code fi_accept} succeeds. */
    private final Ref<ListenerHandle.Request> unaccepted;

    /** It only explains a hang, so it is not tracked. */
    private @Nullable ScenarioPeer latestPeer;

    /** The peer, and which of its lives the connection is with. */
    private record Partner(int index, long life) {}

    ConnectionState(Sim sim, EndpointHandle owner) {
        this.owner = owner;
        state = sim.cell(NONE);
        partner = sim.ref();
        shutDown = sim.cell(0);
        unaccepted = sim.ref();
    }

    public int connect(Caller caller, ScenarioPeer peer, boolean await) {
        state.set(PENDING);
        isWith(peer, peer.life().get());
        caller.sim().call(() -> "fi_connect(" + owner.seenBy(caller) + ", " + peer.name() + ")");
        return start(caller, "fi_connect", () -> Fi.connect(owner.endpoint, peer.fabricPeer()), await);
    }

    public void isFor(ListenerHandle.Request request) {
        isWith(request.peer(), request.life());
        unaccepted.set(request);
    }

    void endpointClosed() {
        ListenerHandle.Request request = unaccepted.get();
        if (request != null) {
            request.abandon();
        }
    }

    private void isWith(ScenarioPeer peer, long life) {
        latestPeer = peer;
        partner.set(new Partner(peer.index(), life));
    }

    public int accept(Caller caller, boolean await) {
        caller.sim().call(() -> "fi_accept(" + owner.seenBy(caller) + ")");
        if (state.get() != NONE) {
            throw ApplicationFrames.misuse(
                    caller.sim(), Rule.O4, "fi_accept uses " + owner.identity.fullName() + " a second time");
        }
        state.set(PENDING);
        return start(caller, "fi_accept", () -> Fi.accept(owner.endpoint), await);
    }

    private int start(Caller caller, String function, Supplier<Integer> call, boolean await) {
        int result = owner.control(caller, function, call);
        if (caller.noted(function, result) < 0) {
            end(result);
            return result;
        }
        unaccepted.set(null);
        owner.markEnabled();
        return await ? awaitOutcome(caller) : result;
    }

    /** Connects unless some thread has begun to, and waits for the outcome. */
    public int ensure(Caller caller, ScenarioPeer peer) {
        return state.get() == NONE ? connect(caller, peer, true) : awaitOutcome(caller);
    }

    public int shutdown(Caller caller) {
        shutDown.set(1);
        caller.sim().call(() -> "fi_shutdown(" + owner.seenBy(caller) + ")");
        return caller.noted("fi_shutdown", owner.control(caller, "fi_shutdown", () -> Fi.shutdown(owner.endpoint)));
    }

    void handle(Caller caller, EventQueue.Event event) {
        if (event instanceof EventQueue.Connected) {
            caller.sim().note(() -> "gets FI_CONNECTED for " + owner.seenBy(caller));
            state.set(MADE);
        } else if (event instanceof EventQueue.Failed failed) {
            caller.sim().note(() -> "gets " + failed.error() + " for " + owner.seenBy(caller));
            end(failed.error().result());
        } else {
            caller.sim().note(() -> "gets FI_SHUTDOWN for " + owner.seenBy(caller));
            end(Errno.ESHUTDOWN.result());
        }
    }

    /** A post that keeps getting {@code -FI_EAGAIN} may be on a connection whose end only the EQ tells of. */
    public void lookForItsEnd(Caller caller) {
        if (owner.bound.eq() != null && wasMade()) {
            owner.bound.eq().read(caller);
        }
    }

    boolean isPending() {
        return state.get() == PENDING;
    }

    /** Whether {@code FI_CONNECTED} was seen, even if the connection has ended since. */
    public boolean wasMade() {
        return state.get() == MADE;
    }

    public boolean hasFailed() {
        return state.get() == FAILED;
    }

    @Nullable
    public ScenarioPeer peer(List<ScenarioPeer> peers) {
        Partner known = partner.get();
        return known == null ? null : peers.get(known.index());
    }

    /** Whether it has ended, or has lost the process at its other end, so that no retry can succeed. */
    public boolean isLost(List<ScenarioPeer> peers) {
        Partner known = partner.get();
        if (known == null) {
            return false;
        }
        ScenarioPeer peer = peers.get(known.index());
        return shutDown.get() != 0
                || owner.result() < 0
                || peer.isDead()
                || peer.life().get() != known.life();
    }

    Awaited awaited() {
        return Awaited.fromLibrary("a connection " + fateOfPeer());
    }

    String fateOfPeer() {
        return latestPeer == null ? "that has no peer" : latestPeer.fate();
    }

    private int awaitOutcome(Caller caller) {
        caller.sim().waitsFor(() -> isPending() ? List.of(awaited()) : List.of());
        EqHandle events = requireNonNull(owner.bound.eq());
        Loop loop = caller.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (!isPending() || owner.isClosed()) {
                return hasFailed() ? owner.result() : 0;
            }
            events.read(caller);
        }
    }

    private void end(int error) {
        if (isPending()) {
            state.set(FAILED);
        }
        owner.tellError(error);
    }
}
