package epsim.scenarios.internal.interpreter.actions;

import com.google.common.collect.ImmutableList;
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
import epsim.scenarios.internal.interpreter.objects.BoundCounters;
import epsim.scenarios.internal.interpreter.objects.CounterHandle;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.DomainHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle.Style;
import epsim.scenarios.internal.interpreter.objects.EqHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.objects.ListenerHandle;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code endpoint} step. */
public final class OpenEndpointAction implements OpenActions.InDomain {
    private static final ImmutableList<Key<Name>> PARTS = ImmutableList.of(
            Keys.TX_CQ,
            Keys.RX_CQ,
            Keys.BOUND_AV,
            Keys.BOUND_EQ,
            Keys.SEND_COUNTER,
            Keys.RECEIVE_COUNTER,
            Keys.RMA_COUNTER,
            Keys.TARGET_COUNTER,
            Keys.REQUEST_OF);

    private final Optional<Endpoint.Type> statedType;
    private final boolean enables;

    /** The objects that the step names. */
    private final Map<Key<Name>, Reference> named = new LinkedHashMap<>();

    public OpenEndpointAction(Scope scope, Step step) {
        statedType = step.find(Keys.TYPE);
        enables = step.get(Keys.ENABLED);
        PARTS.forEach(key -> step.find(key).ifPresent(name -> named.put(key, scope.reference(name))));
    }

    @Override
    public int perform(ScenarioThread thread, Definition name, DomainHandle domain) {
        Style style = style(thread.run().fabric());
        Map<Key<Name>, @Nullable Handle> found = new LinkedHashMap<>();
        named.forEach((key, reference) -> {
            if (style == Style.ADDRESSED || !key.equals(Keys.BOUND_AV)) {
                found.put(key, reference.await(thread, Handle.class));
            }
        });
        if (found.containsValue(null)) {
            return name.skip(thread);
        }
        ListenerHandle listener = (ListenerHandle) found.get(Keys.REQUEST_OF);
        ListenerHandle.Request request = listener == null ? null : listener.nextRequest(thread);
        if (listener != null && request == null) {
            return name.skip(thread);
        }
        Bindings bound = new Bindings(
                domain,
                (CqHandle) found.get(Keys.TX_CQ),
                (CqHandle) found.get(Keys.RX_CQ),
                (AvHandle) found.get(Keys.BOUND_AV),
                (EqHandle) found.get(Keys.BOUND_EQ),
                new BoundCounters(
                        (CounterHandle) found.get(Keys.SEND_COUNTER),
                        (CounterHandle) found.get(Keys.RECEIVE_COUNTER),
                        (CounterHandle) found.get(Keys.RMA_COUNTER),
                        (CounterHandle) found.get(Keys.TARGET_COUNTER)));
        return openWithCompanion(
                new Opening(thread, name, OpenActions.begin(thread, name, "fi_endpoint"), style, request), bound);
    }

    /** One performance of the step. */
    private record Opening(
            ScenarioThread thread,
            Definition name,
            Identity identity,
            Style style,
            ListenerHandle.@Nullable Request request) {
        /** A request for which no endpoint could be opened is rejected. */
        int failed(String function, Opened<?> opened) {
            int result = OpenActions.failed(thread, name, function, opened);
            if (request != null) {
                request.reject(thread);
            }
            return result;
        }
    }

    /** Gives it an AV or an EQ of its own, if it needs one. */
    private int openWithCompanion(Opening opening, Bindings named) {
        ScenarioThread thread = opening.thread();
        if (opening.style() == Style.ADDRESSED && named.av() == null) {
            Identity part = opening.identity().part("av");
            Opened<AddressVector> opened = OpenActions.openAv(thread, part, named.domain());
            if (!(opened instanceof Opened.Ok<AddressVector> ok)) {
                return opening.failed("fi_av_open", opened);
            }
            AvHandle own = new AvHandle(
                    part, ok.object(), named.domain(), thread.run().peers().size());
            return open(opening, named.with(own), own);
        }
        if (opening.style() != Style.ADDRESSED && named.eq() == null) {
            Identity part = opening.identity().part("eq");
            Opened<EventQueue> opened = Fi.eqOpen(thread.run().fabric(), part.fullName());
            if (!(opened instanceof Opened.Ok<EventQueue> ok)) {
                return opening.failed("fi_eq_open", opened);
            }
            EqHandle own = new EqHandle(
                    part, ok.object(), thread.run().objects(), thread.run().peers());
            return open(opening, named.with(own), own);
        }
        return open(opening, named, null);
    }

    private int open(Opening opening, Bindings bound, @Nullable Handle companion) {
        ScenarioThread thread = opening.thread();
        ListenerHandle.Request request = opening.request();
        DomainHandle domain = bound.domain();
        if (companion != null) {
            thread.run().objects().add(companion);
        }
        String fullName = opening.identity().fullName();
        Endpoint.Type type = opening.style() == Style.ADDRESSED ? Endpoint.Type.RDM : Endpoint.Type.MSG;
        Opened<Endpoint> opened = domain.control(
                thread,
                "fi_endpoint",
                () -> request == null
                        ? Fi.endpoint(domain.domain, fullName, type)
                        : Fi.endpoint(domain.domain, fullName, request.handle()));
        if (!(opened instanceof Opened.Ok<Endpoint> ok)) {
            int result = opening.failed("fi_endpoint", opened);
            if (companion != null) {
                thread.run().objects().closeOrFail(thread, companion);
            }
            return result;
        }
        EndpointHandle endpoint =
                new EndpointHandle(opening.identity(), ok.object(), opening.style(), bound, companion);
        if (request != null) {
            endpoint.connection.isFor(request);
        }
        int result = endpoint.bind(thread);
        if (result < 0) {
            return OpenActions.defineOrClose(thread, opening.name(), endpoint, result);
        }
        thread.run().objects().add(endpoint);
        result = enables ? endpoint.enable(thread) : 0;
        opening.name().in(thread).set(endpoint);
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
}
