package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.Bindings;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.DomainHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle.Style;
import epsim.scenarios.internal.interpreter.objects.EqHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code endpoint} step. */
public final class OpenEndpointAction implements OpenActions.InDomain {
    private final Optional<Endpoint.Type> statedType;
    private final boolean enables;
    private final @Nullable Reference txCq;
    private final @Nullable Reference rxCq;
    private final @Nullable Reference av;
    private final @Nullable Reference eq;

    public OpenEndpointAction(Scope scope, Step step) {
        statedType = step.find(Keys.TYPE);
        enables = step.get(Keys.ENABLED);
        txCq = scope.reference(step.find(Keys.TX_CQ));
        rxCq = scope.reference(step.find(Keys.RX_CQ));
        av = scope.reference(step.find(Keys.BOUND_AV));
        eq = scope.reference(step.find(Keys.BOUND_EQ));
    }

    @Override
    public int perform(ScenarioThread thread, Definition name, DomainHandle domain) {
        Style style = style(thread.run().fabric());
        Reference usedAv = style == Style.ADDRESSED ? av : null;
        Bindings named = new Bindings(
                domain,
                find(thread, txCq, CqHandle.class),
                find(thread, rxCq, CqHandle.class),
                find(thread, usedAv, AvHandle.class),
                find(thread, eq, EqHandle.class));
        if (isMissing(txCq, named.txCq())
                || isMissing(rxCq, named.rxCq())
                || isMissing(usedAv, named.av())
                || isMissing(eq, named.eq())) {
            return name.skip(thread);
        }
        Identity identity = OpenActions.begin(thread, name, "fi_endpoint");
        if (style == Style.ADDRESSED && named.av() == null) {
            Identity part = identity.part("av");
            Opened<AddressVector> opened = OpenActions.openAv(thread, part, domain);
            if (!(opened instanceof Opened.Ok<AddressVector> ok)) {
                return OpenActions.failed(thread, name, "fi_av_open", opened);
            }
            AvHandle own =
                    new AvHandle(part, ok.object(), domain, thread.run().peers().size());
            return open(
                    thread,
                    name,
                    identity,
                    style,
                    new Bindings(domain, named.txCq(), named.rxCq(), own, named.eq()),
                    own);
        }
        if (style != Style.ADDRESSED && named.eq() == null) {
            Identity part = identity.part("eq");
            Opened<EventQueue> opened = Fi.eqOpen(thread.run().fabric(), part.fullName());
            if (!(opened instanceof Opened.Ok<EventQueue> ok)) {
                return OpenActions.failed(thread, name, "fi_eq_open", opened);
            }
            EqHandle own = new EqHandle(part, ok.object(), thread.run().objects());
            return open(
                    thread, name, identity, style, new Bindings(domain, named.txCq(), named.rxCq(), null, own), own);
        }
        return open(thread, name, identity, style, named, null);
    }

    private int open(
            ScenarioThread thread,
            Definition name,
            Identity identity,
            Style style,
            Bindings bound,
            @Nullable Handle companion) {

        DomainHandle domain = bound.domain();
        if (companion != null) {
            thread.run().objects().add(companion);
        }
        Endpoint.Type type = style == Style.ADDRESSED ? Endpoint.Type.RDM : Endpoint.Type.MSG;
        Opened<Endpoint> opened =
                domain.control(thread, "fi_endpoint", () -> Fi.endpoint(domain.domain, identity.fullName(), type));
        if (!(opened instanceof Opened.Ok<Endpoint> ok)) {
            int result = OpenActions.failed(thread, name, "fi_endpoint", opened);
            if (companion != null) {
                thread.run().objects().closeOrFail(thread, companion);
            }
            return result;
        }
        EndpointHandle endpoint = new EndpointHandle(identity, ok.object(), style, bound, companion);
        int result = endpoint.bind(thread);
        if (result < 0) {
            thread.run().objects().closeOrFail(thread, endpoint);
            return name.fail(thread, result);
        }
        thread.run().objects().add(endpoint);
        result = enables ? endpoint.enable(thread) : 0;
        name.in(thread).set(endpoint);
        return result;
    }

    private Style style(Fabric fabric) {
        if (statedType.isPresent()) {
            return statedType.get() == Endpoint.Type.RDM ? Style.ADDRESSED : Style.CONNECTED;
        }
        return fabric.features().contains(Fabric.Feature.RDM_ENDPOINTS)
                ? Style.ADDRESSED
                : Style.CONNECTED_ON_FIRST_USE;
    }

    private static <T> @Nullable T find(ScenarioThread thread, @Nullable Reference reference, Class<T> type) {
        return reference == null ? null : reference.await(thread, type);
    }

    private static boolean isMissing(@Nullable Reference reference, @Nullable Handle found) {
        return reference != null && found == null;
    }
}
