package epsim.scenarios.internal.interpreter;

import static java.util.Objects.requireNonNull;

import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.internal.libfabric.api.Fi;
import org.jspecify.annotations.Nullable;

/** What the application knows of a connected endpoint's connection. */
final class Connection {
    private static final long NONE = 0;
    private static final long PENDING = 1;
    private static final long MADE = 2;
    private static final long FAILED = 3;

    private final EndpointHandle owner;
    private final Cell state;
    private final Ref<Partner> partner;
    private final Cell shutDown;

    /** The peer, and which of its lives the connection is with. */
    private record Partner(int index, long life) {}

    Connection(Sim sim, EndpointHandle owner) {
        this.owner = owner;
        state = sim.cell(NONE);
        partner = sim.ref();
        shutDown = sim.cell(0);
    }

    int connect(Actor actor, Remote peer, boolean await) {
        state.set(PENDING);
        partner.set(new Partner(peer.index(), peer.life().get()));
        actor.sim.call(() -> "fi_connect(" + owner.seenBy(actor) + ", " + peer.name() + ")");
        int result = owner.control(actor, "fi_connect", () -> Fi.connect(owner.endpoint, peer.fabricPeer()));
        if (actor.noted("fi_connect", result) < 0) {
            end(result);
            return result;
        }
        owner.markEnabled();
        return await ? awaitOutcome(actor) : result;
    }

    /** Connects unless some thread has begun to, and waits for the outcome. */
    int ensure(Actor actor, Remote peer) {
        return state.get() == NONE ? connect(actor, peer, true) : awaitOutcome(actor);
    }

    int shutdown(Actor actor) {
        shutDown.set(1);
        actor.sim.call(() -> "fi_shutdown(" + owner.seenBy(actor) + ")");
        return actor.noted("fi_shutdown", owner.control(actor, "fi_shutdown", () -> Fi.shutdown(owner.endpoint)));
    }

    void handle(Actor actor, EventQueue.Event event) {
        if (event instanceof EventQueue.Connected) {
            actor.sim.note(() -> "gets FI_CONNECTED for " + owner.seenBy(actor));
            state.set(MADE);
        } else if (event instanceof EventQueue.Failed failed) {
            actor.sim.note(() -> "gets " + failed.error() + " for " + owner.seenBy(actor));
            end(failed.error().result());
        } else {
            actor.sim.note(() -> "gets FI_SHUTDOWN for " + owner.seenBy(actor));
            end(Errno.ESHUTDOWN.result());
        }
    }

    boolean isPending() {
        return state.get() == PENDING;
    }

    /** Whether {@code FI_CONNECTED} was seen, even if the connection has ended since. */
    boolean wasMade() {
        return state.get() == MADE;
    }

    boolean hasFailed() {
        return state.get() == FAILED;
    }

    @Nullable
    Remote peer(Run run) {
        Partner known = partner.get();
        return known == null ? null : run.peers[known.index()];
    }

    /** Whether it has ended, or has lost the process at its other end, so that no retry can succeed. */
    boolean isLost(Run run) {
        Partner known = partner.get();
        if (known == null) {
            return false;
        }
        Remote peer = run.peers[known.index()];
        return shutDown.get() != 0
                || owner.result() < 0
                || peer.isDead()
                || peer.life().get() != known.life();
    }

    private int awaitOutcome(Actor actor) {
        EqHandle events = requireNonNull(owner.bound.eq());
        Loop loop = actor.sim.pollingLoop();
        while (true) {
            Application.lap(loop);
            if (!isPending() || owner.isClosed()) {
                return hasFailed() ? owner.result() : 0;
            }
            events.read(actor);
        }
    }

    private void end(int error) {
        if (isPending()) {
            state.set(FAILED);
        }
        owner.tellError(error);
    }
}
