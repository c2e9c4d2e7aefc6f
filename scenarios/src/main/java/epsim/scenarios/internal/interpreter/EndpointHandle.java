package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open endpoint, with its operations and the first error that its owner has been told of. */
final class EndpointHandle extends Handle implements Work {
    private static final long DISABLED = 0;
    private static final long ENABLED = 1;
    private static final long BROKEN = 2;

    /** How an endpoint reaches its peers. */
    enum Style {
        ADDRESSED,
        CONNECTED,
        /** A plain {@code endpoint} on a provider that has only connected ones. */
        CONNECTED_ON_FIRST_USE
    }

    final Endpoint endpoint;
    final Style style;
    final Bindings bound;
    /** The AV or EQ that was opened for it, and is closed with it. */
    final @Nullable Handle companion;

    final Connection connection;
    final History<Operation> operations;
    private final Serialization.Sides sides;
    private final Cell phase;
    private final Cell error;

    EndpointHandle(Identity identity, Endpoint endpoint, Style style, Bindings bound, @Nullable Handle companion) {
        super(Kind.ENDPOINT, identity, endpoint, bound.all());
        this.endpoint = endpoint;
        this.style = style;
        this.bound = bound;
        this.companion = companion;
        Sim sim = identity.maker().sim;
        sides = bound.domain().serialization().sidesOf(identity, bound.cqs());
        operations = new History<>(sim);
        phase = sim.cell(DISABLED);
        error = sim.cell(0);
        connection = new Connection(sim, this);
    }

    int enable(Actor actor) {
        actor.sim.call(() -> "fi_enable(" + seenBy(actor) + ")");
        int result = actor.noted("fi_enable", control(actor, "fi_enable", () -> Fi.enable(endpoint)));
        if (result >= 0) {
            markEnabled();
        } else if (!isEnabled()) {
            phase.set(BROKEN);
            tellError(result);
        }
        return result;
    }

    void markEnabled() {
        phase.set(ENABLED);
        bound.cqs().forEach(CqHandle::endpointEnabled);
    }

    boolean isEnabled() {
        return phase.get() == ENABLED;
    }

    /** Whether its enable failed, so that all that is left to do is to close it. */
    boolean isBroken() {
        return phase.get() == BROKEN;
    }

    /** Whether a peer could have learnt of it. */
    boolean isReachable() {
        return style == Style.ADDRESSED ? isEnabled() : connection.wasMade();
    }

    List<Turn> turnsOf(Call.Verb verb) {
        return verb.receives() ? sides.receive() : sides.transmit();
    }

    void tellError(int result) {
        if (error.get() == 0) {
            error.set(result);
        }
    }

    /** One round of reads of all that its work depends on. */
    void progress(Actor actor) {
        for (CqHandle cq : bound.cqs()) {
            cq.read(actor, CqHandle.Reading.PLAIN);
        }
        if (bound.eq() != null && connection.isPending()) {
            bound.eq().read(actor);
        }
    }

    @Override
    public EndpointHandle endpoint() {
        return this;
    }

    @Override
    public boolean isDone() {
        return isClosed() || (!connection.isPending() && operations.find(Operation::isOutstanding) == null);
    }

    @Override
    public void settle() {
        operations.dropUntil(Operation::isOutstanding);
    }

    @Override
    public int result() {
        return (int) error.get();
    }
}
