package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import java.util.ArrayList;
import java.util.List;

/** An open event queue. */
public final class EqHandle extends Handle {
    final EventQueue queue;
    private final ApplicationObjects objects;
    private final List<ScenarioPeer> peers;

    public EqHandle(Identity identity, EventQueue queue, ApplicationObjects objects, List<ScenarioPeer> peers) {
        super(Kind.EQ, identity, queue, List.of());
        this.queue = queue;
        this.objects = objects;
        this.peers = peers;
    }

    /** Reads one event, and tells the endpoint or listener that it is about. */
    public void read(Caller caller) {
        List<EventQueue.Event> events = new ArrayList<>();
        List<PassiveEndpoint.Request> requests = new ArrayList<>(0);
        caller.sim().call(() -> "fi_eq_read(" + seenBy(caller) + ")");
        if (control(caller, "fi_eq_read", () -> Fi.eqRead(queue, events::add, requests::add))
                == Errno.EAVAIL.result()) {
            caller.sim().call(() -> "fi_eq_readerr(" + seenBy(caller) + ")");
            control(caller, "fi_eq_readerr", () -> Fi.eqReaderr(queue, events::add));
        }
        for (PassiveEndpoint.Request request : requests) {
            for (Handle handle : objects.handles()) {
                if (handle instanceof ListenerHandle listener && listener.passive.equals(request.listener())) {
                    listener.handle(caller, request, peers);
                }
            }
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
