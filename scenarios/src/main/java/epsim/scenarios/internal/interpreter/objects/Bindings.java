package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.api.Fi;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an endpoint is bound to. */
public record Bindings(
        DomainHandle domain,
        @Nullable CqHandle txCq,
        @Nullable CqHandle rxCq,
        @Nullable AvHandle av,
        @Nullable EqHandle eq,
        BoundCounters counters) {

    public Bindings with(AvHandle own) {
        return new Bindings(domain, txCq, rxCq, own, eq, counters);
    }

    public Bindings with(EqHandle own) {
        return new Bindings(domain, txCq, rxCq, av, own, counters);
    }

    /** Each CQ once. */
    List<CqHandle> cqs() {
        if (txCq == null) {
            return rxCq == null ? List.of() : List.of(rxCq);
        }
        return rxCq == null || rxCq.equals(txCq) ? List.of(txCq) : List.of(txCq, rxCq);
    }

    /** The domain first. */
    List<Handle> all() {
        List<Handle> all = new ArrayList<>();
        all.add(domain);
        all.addAll(cqs());
        all.addAll(counters.all());
        if (av != null) {
            all.add(av);
        }
        if (eq != null) {
            all.add(eq);
        }
        return all;
    }

    /** Makes the calls, and returns the first error. */
    int bind(Endpoint endpoint) {
        int result = 0;
        for (CqHandle cq : cqs()) {
            Endpoint.Direction direction = !cq.equals(rxCq)
                    ? Endpoint.Direction.TRANSMIT
                    : cq.equals(txCq) ? Endpoint.Direction.BOTH : Endpoint.Direction.RECEIVE;
            result = result < 0 ? result : Fi.epBind(endpoint, cq.queue, direction);
        }
        if (result >= 0 && av != null) {
            result = Fi.epBind(endpoint, av.vector);
        }
        if (result >= 0 && eq != null) {
            result = Fi.epBind(endpoint, eq.queue);
        }
        return result < 0 ? result : counters.bind(endpoint);
    }
}
