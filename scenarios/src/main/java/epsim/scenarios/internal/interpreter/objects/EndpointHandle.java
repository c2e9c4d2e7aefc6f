package epsim.scenarios.internal.interpreter.objects;

import com.google.common.collect.Lists;
import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Sim;
import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.interpreter.contract.ThreadingMonitor;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open endpoint, with its operations and the first error that its owner has been told of. */
public final class EndpointHandle extends Handle implements Awaitable {
    private static final long DISABLED = 0;
    private static final long ENABLED = 1;
    private static final long BROKEN = 2;

    /** How an endpoint reaches its peers. */
    public enum Style {
        ADDRESSED,
        CONNECTED,
        /** A plain {@code endpoint} on a provider that has only connected ones. */
        CONNECTED_ON_FIRST_USE
    }

    public final Endpoint endpoint;
    public final Style style;
    public final Bindings bound;
    /** The AV or EQ that was opened for it, and is closed with it. */
    final @Nullable Handle companion;

    public final ConnectionState connection;
    public final Arrivals arrivals = new Arrivals();
    final TrackedStack<Operation> operations;
    final TrackedStack<MrHandle> regions;
    private final ThreadingMonitor.Sides sides;
    private final Cell phase;
    private final Cell error;

    public EndpointHandle(
            Identity identity, Endpoint endpoint, Style style, Bindings bound, @Nullable Handle companion) {
        super(Kind.ENDPOINT, identity, endpoint, bound.all());
        this.endpoint = endpoint;
        this.style = style;
        this.bound = bound;
        this.companion = companion;
        if (companion != null) {
            companion.owner = this;
        }
        Sim sim = identity.maker().sim();
        List<ExclusiveUse> ofItsCqs = new ArrayList<>();
        bound.cqs().forEach(cq -> ofItsCqs.addAll(cq.uses));
        bound.counters().all().forEach(counter -> ofItsCqs.addAll(counter.uses));
        sides = bound.domain().monitor().sidesOf(identity, ofItsCqs);
        operations = new TrackedStack<>(sim);
        regions = new TrackedStack<>(sim);
        phase = sim.cell(DISABLED);
        error = sim.cell(0);
        connection = new ConnectionState(sim, this);
    }

    public int bind(Caller caller) {
        parents.forEach(parent -> parent.enter(caller, "fi_ep_bind"));
        int result = control(caller, "fi_ep_bind", () -> bound.bind(endpoint));
        parents.forEach(parent -> parent.leave(caller));
        return caller.noted("fi_ep_bind", result);
    }

    public int enable(Caller caller) {
        caller.sim().call(() -> "fi_enable(" + seenBy(caller) + ")");
        int result = caller.noted("fi_enable", control(caller, "fi_enable", () -> Fi.enable(endpoint)));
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
        bound.counters().all().forEach(CounterHandle::endpointEnabled);
    }

    @Override
    void beginClose(Caller caller) {
        MrHandle region = regions.find(Handle::isOpen);
        if (region != null) {
            throw ApplicationFrames.misuse(
                    caller.sim(),
                    Rule.C6,
                    "fi_close closes " + identity.fullName() + " while " + region.identity.fullName()
                            + " is bound to it");
        }
        super.beginClose(caller);
    }

    public boolean isEnabled() {
        return phase.get() == ENABLED;
    }

    /** Whether its enable failed, so that all that is left to do is to close it. */
    public boolean isBroken() {
        return phase.get() == BROKEN;
    }

    /** Whether a peer could have learnt of it. */
    public boolean isReachable() {
        return style == Style.ADDRESSED ? isEnabled() : connection.wasMade();
    }

    public List<ExclusiveUse> usesOf(Verb verb) {
        return verb.receives() ? sides.receive() : sides.transmit();
    }

    public void tellError(int result) {
        if (error.get() == 0) {
            error.set(result);
        }
    }

    /** One round of reads of all that its work depends on. */
    public void progress(Caller caller) {
        for (CqHandle cq : bound.cqs()) {
            cq.read(caller, CqHandle.Reading.PLAIN);
        }
        if (bound.eq() != null && connection.isPending()) {
            bound.eq().read(caller);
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
    public List<Awaited> outstanding() {
        if (isDone()) {
            return List.of();
        }
        List<Operation> newestFirst = new ArrayList<>();
        operations.addTo(newestFirst);
        return connection.isPending()
                ? List.of(connection.awaited())
                : Operation.outstandingOf(Lists.reverse(newestFirst));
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
