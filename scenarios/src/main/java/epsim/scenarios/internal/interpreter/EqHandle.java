package epsim.scenarios.internal.interpreter;

import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.internal.libfabric.api.Fi;
import java.util.ArrayList;
import java.util.List;

/** An open event queue. */
final class EqHandle extends Handle {
    final EventQueue queue;

    EqHandle(Identity identity, EventQueue queue) {
        super(Kind.EQ, identity, queue, List.of());
        this.queue = queue;
    }

    /** Reads one event, and tells the endpoint that it is about. */
    void read(Actor actor) {
        List<EventQueue.Event> events = new ArrayList<>();
        actor.sim.call(() -> "fi_eq_read(" + seenBy(actor) + ")");
        if (control(actor, "fi_eq_read", () -> Fi.eqRead(queue, events::add)) == Errno.EAVAIL.result()) {
            actor.sim.call(() -> "fi_eq_readerr(" + seenBy(actor) + ")");
            control(actor, "fi_eq_readerr", () -> Fi.eqReaderr(queue, events::add));
        }
        for (EventQueue.Event event : events) {
            for (Handle handle : actor.run.handles()) {
                if (handle instanceof EndpointHandle endpoint && endpoint.endpoint.equals(event.endpoint())) {
                    endpoint.connection.handle(actor, event);
                }
            }
        }
    }
}
