package epsim.scenarios.internal.interpreter;

import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Name;
import java.util.Optional;
import java.util.function.Function;

/** The steps that open an object, but for endpoints. */
final class Opening {
    private Opening() {}

    /** A domain is opened for the type of its first endpoint. */
    static Action.WithResult domain(Scope scope, Call.OpenDomain step) {
        Definition name = scope.definition(step.name());
        Optional<Endpoint.Type> stated = scope.plan().domainEndpoints.in(scope.name(), step.name()).stream()
                .findFirst()
                .flatMap(Call.OpenEndpoint::type);
        return actor -> {
            Fabric fabric = actor.run.fabric();
            Endpoint.Type type = stated.orElseGet(() ->
                    fabric.features().contains(Fabric.Feature.RDM_ENDPOINTS) ? Endpoint.Type.RDM : Endpoint.Type.MSG);
            Identity identity = begin(actor, name, "fi_domain");
            Opened<Domain> opened = Fi.domain(fabric, identity.fullName(), step.attributes(), type);
            return define(
                    actor, name, "fi_domain", opened, domain -> new DomainHandle(identity, domain, step.attributes()));
        };
    }

    static Action.WithResult eq(Scope scope, Call.OpenEq step) {
        Definition name = scope.definition(step.name());
        return actor -> {
            Identity identity = begin(actor, name, "fi_eq_open");
            Opened<EventQueue> opened = Fi.eqOpen(actor.run.fabric(), identity.fullName());
            return define(actor, name, "fi_eq_open", opened, queue -> new EqHandle(identity, queue));
        };
    }

    static Action.WithResult cq(Scope scope, Call.OpenCq step) {
        CompletionQueue.Attributes attributes = new CompletionQueue.Attributes(step.waitObject());
        return inDomain(scope, step.name(), step.domain(), (actor, name, domain) -> {
            Identity identity = begin(actor, name, "fi_cq_open");
            Opened<CompletionQueue> opened = domain.control(
                    actor, "fi_cq_open", () -> Fi.cqOpen(domain.domain, identity.fullName(), attributes));
            return define(
                    actor,
                    name,
                    "fi_cq_open",
                    opened,
                    queue -> new CqHandle(identity, queue, domain, step.waitObject()));
        });
    }

    static Action.WithResult av(Scope scope, Call.OpenAv step) {
        return inDomain(scope, step.name(), step.domain(), (actor, name, domain) -> {
            Identity identity = begin(actor, name, "fi_av_open");
            return define(
                    actor,
                    name,
                    "fi_av_open",
                    openAv(actor, identity, domain),
                    av -> new AvHandle(identity, av, domain));
        });
    }

    static Action.WithResult mr(Scope scope, Call.RegisterMemory step) {
        Reference memory = scope.reference(step.buffer());
        return inDomain(scope, step.name(), step.domain(), (actor, name, domain) -> {
            Buffer buffer = memory.await(actor, Buffer.class);
            if (buffer == null) {
                return name.skip(actor);
            }
            Identity identity = begin(actor, name, "fi_mr_reg");
            buffer.requireLive(actor, "fi_mr_reg");
            Opened<Fid> opened = domain.control(
                    actor,
                    "fi_mr_reg",
                    () -> Fi.mrReg(domain.domain, identity.fullName(), buffer.address, buffer.size));
            return define(actor, name, "fi_mr_reg", opened, region -> new MrHandle(identity, region, domain, buffer));
        });
    }

    static Opened<AddressVector> openAv(Actor actor, Identity identity, DomainHandle domain) {
        return domain.control(actor, "fi_av_open", () -> Fi.avOpen(domain.domain, identity.fullName()));
    }

    /** Gives up on a name because its call failed. */
    static int failed(Actor actor, Definition name, String function, Opened<?> opened) {
        return name.fail(
                actor, actor.noted(function, ((Opened.Failed<?>) opened).error().result()));
    }

    static Identity begin(Actor actor, Definition name, String function) {
        Identity identity = name.begin(actor);
        actor.sim.call(() -> function + "(" + identity.name() + ")");
        return identity;
    }

    private static <T> int define(
            Actor actor, Definition name, String function, Opened<T> opened, Function<T, Handle> wrap) {
        if (!(opened instanceof Opened.Ok<T> ok)) {
            return failed(actor, name, function, opened);
        }
        Handle handle = wrap.apply(ok.object());
        actor.handles.add(handle);
        name.in(actor).set(handle);
        return 0;
    }

    static Action.WithResult inDomain(Scope scope, String simple, Name domainName, InDomain open) {
        Definition name = scope.definition(simple);
        Reference parent = scope.reference(domainName);
        return actor -> {
            DomainHandle domain = parent.await(actor, DomainHandle.class);
            return domain == null ? name.skip(actor) : open.perform(actor, name, domain);
        };
    }

    /** Opens something in a domain that exists. */
    @FunctionalInterface
    interface InDomain {
        int perform(Actor actor, Definition name, DomainHandle domain);
    }
}
