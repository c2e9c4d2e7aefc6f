package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import java.util.ArrayList;
import java.util.List;

/** An open event queue. */
public final class EqHandle extends Handle {
    final EventQueue queue;
    private final ApplicationObjects objects;

    public EqHandle(Identity identity, EventQueue queue, ApplicationObjects objects) {
        super(Kind.EQ, identity, queue, List.of());
        this.queue = queue;
        this.objects = objects;
    }

    /** Reads one event, and tells the endpoint that it is about. */
    public void read(Caller caller) {
        List<EventQueue.Event> events = new ArrayList<>();
        caller.sim().call(() -> "fi_eq_read(" + seenBy(caller) + ")");
        if (control(caller, "fi_eq_read", () -> Fi.eqRead(queue, events::add)) == Errno.EAVAIL.result()) {
            caller.sim().call(() -> "fi_eq_readerr(" + seenBy(caller) + ")");
            control(caller, "fi_eq_readerr", () -> Fi.eqReaderr(queue, events::add));
        }
        for (EventQueue.Event event : events) {
            for (Handle handle : objects.handles()) {
                if (handle instanceof EndpointHandle endpoint && endpoint.endpoint.equals(event.endpoint())) {
                    endpoint.connection.handle(caller, event);
                }
            }
        }
    }
}
