package epsim.scenarios.internal.interpreter;

import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.EndpointHandle.Style;
import epsim.scenarios.internal.language.Call;
import org.jspecify.annotations.Nullable;

/** The {@code endpoint} step. */
final class EndpointOpening implements Opening.InDomain {
    private final Call.OpenEndpoint step;
    private final @Nullable Reference txCq;
    private final @Nullable Reference rxCq;
    private final @Nullable Reference av;
    private final @Nullable Reference eq;

    EndpointOpening(Scope scope, Call.OpenEndpoint step) {
        this.step = step;
        txCq = scope.reference(step.txCq());
        rxCq = scope.reference(step.rxCq());
        av = scope.reference(step.av());
        eq = scope.reference(step.eq());
    }

    @Override
    public int perform(Actor actor, Definition name, DomainHandle domain) {
        Style style = style(actor.run.fabric());
        Reference usedAv = style == Style.ADDRESSED ? av : null;
        Bindings named = new Bindings(
                domain,
                find(actor, txCq, CqHandle.class),
                find(actor, rxCq, CqHandle.class),
                find(actor, usedAv, AvHandle.class),
                find(actor, eq, EqHandle.class));
        if (isMissing(txCq, named.txCq())
                || isMissing(rxCq, named.rxCq())
                || isMissing(usedAv, named.av())
                || isMissing(eq, named.eq())) {
            return name.skip(actor);
        }
        Identity identity = Opening.begin(actor, name, "fi_endpoint");
        if (style == Style.ADDRESSED && named.av() == null) {
            Identity part = identity.part("av");
            Opened<AddressVector> opened = Opening.openAv(actor, part, domain);
            if (!(opened instanceof Opened.Ok<AddressVector> ok)) {
                return Opening.failed(actor, name, "fi_av_open", opened);
            }
            AvHandle own = new AvHandle(part, ok.object(), domain);
            return open(name, identity, style, new Bindings(domain, named.txCq(), named.rxCq(), own, named.eq()), own);
        }
        if (style != Style.ADDRESSED && named.eq() == null) {
            Identity part = identity.part("eq");
            Opened<EventQueue> opened = Fi.eqOpen(actor.run.fabric(), part.fullName());
            if (!(opened instanceof Opened.Ok<EventQueue> ok)) {
                return Opening.failed(actor, name, "fi_eq_open", opened);
            }
            EqHandle own = new EqHandle(part, ok.object());
            return open(name, identity, style, new Bindings(domain, named.txCq(), named.rxCq(), null, own), own);
        }
        return open(name, identity, style, named, null);
    }

    private int open(Definition name, Identity identity, Style style, Bindings bound, @Nullable Handle companion) {
        Actor actor = identity.maker();
        DomainHandle domain = bound.domain();
        if (companion != null) {
            actor.handles.add(companion);
        }
        Endpoint.Type type = style == Style.ADDRESSED ? Endpoint.Type.RDM : Endpoint.Type.MSG;
        Opened<Endpoint> opened =
                domain.control(actor, "fi_endpoint", () -> Fi.endpoint(domain.domain, identity.fullName(), type));
        if (!(opened instanceof Opened.Ok<Endpoint> ok)) {
            int result = Opening.failed(actor, name, "fi_endpoint", opened);
            if (companion != null) {
                Closing.closeOrFail(actor, companion);
            }
            return result;
        }
        EndpointHandle endpoint = new EndpointHandle(identity, ok.object(), style, bound, companion);
        int result = bind(actor, endpoint);
        if (result < 0) {
            Closing.closeOrFail(actor, endpoint);
            return name.fail(actor, result);
        }
        actor.handles.add(endpoint);
        result = step.enable() ? endpoint.enable(actor) : 0;
        name.in(actor).set(endpoint);
        return result;
    }

    private static int bind(Actor actor, EndpointHandle endpoint) {
        endpoint.parents.forEach(parent -> parent.enter(actor, "fi_ep_bind"));
        int result = endpoint.control(actor, "fi_ep_bind", () -> endpoint.bound.bind(endpoint.endpoint));
        endpoint.parents.forEach(parent -> parent.leave(actor));
        return actor.noted("fi_ep_bind", result);
    }

    private Style style(Fabric fabric) {
        if (step.type().isPresent()) {
            return step.type().get() == Endpoint.Type.RDM ? Style.ADDRESSED : Style.CONNECTED;
        }
        return fabric.features().contains(Fabric.Feature.RDM_ENDPOINTS)
                ? Style.ADDRESSED
                : Style.CONNECTED_ON_FIRST_USE;
    }

    private static <T> @Nullable T find(Actor actor, @Nullable Reference reference, Class<T> type) {
        return reference == null ? null : reference.await(actor, type);
    }

    private static boolean isMissing(@Nullable Reference reference, @Nullable Handle found) {
        return reference != null && found == null;
    }
}
