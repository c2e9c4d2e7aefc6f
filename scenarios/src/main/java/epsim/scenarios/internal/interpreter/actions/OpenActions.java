package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.ThreadingMonitor;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.CounterHandle;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.DomainHandle;
import epsim.scenarios.internal.interpreter.objects.EqHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.objects.ListenerHandle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.util.Optional;
import java.util.function.Function;

/** The steps that open an object, but for endpoints and memory regions. */
public final class OpenActions {
    private OpenActions() {}

    /** A domain is opened for the type of its first endpoint. */
    public static Action.WithResult domain(Scope scope, Step step) {
        Definition name = scope.definition(step.name());
        Optional<Endpoint.Type> stated = scope.index().domainEndpoints.in(scope.name(), step.name()).stream()
                .findFirst()
                .flatMap(first -> first.find(Keys.TYPE));
        Domain.Attributes attributes = new Domain.Attributes(
                step.get(Keys.THREADING),
                step.get(Keys.PROGRESS),
                step.get(Keys.RESOURCE_MANAGEMENT),
                step.get(Keys.SOURCE_ADDRESSES));
        boolean concurrent = scope.traits().concurrent;
        return thread -> {
            Fabric fabric = thread.run().fabric();
            Endpoint.Type type = stated.orElseGet(() ->
                    fabric.features().contains(Fabric.Feature.RDM_ENDPOINTS) ? Endpoint.Type.RDM : Endpoint.Type.MSG);
            Identity identity = begin(thread, name, "fi_domain");
            Opened<Domain> opened = Fi.domain(fabric, identity.fullName(), attributes, type);
            return define(
                    thread,
                    name,
                    "fi_domain",
                    opened,
                    domain -> new DomainHandle(
                            identity,
                            domain,
                            concurrent ? ThreadingMonitor.of(identity, attributes) : ThreadingMonitor.NONE));
        };
    }

    public static Action.WithResult eq(Scope scope, Step step) {
        Definition name = scope.definition(step.name());
        return thread -> {
            Identity identity = begin(thread, name, "fi_eq_open");
            Opened<EventQueue> opened = Fi.eqOpen(thread.run().fabric(), identity.fullName());
            return define(
                    thread,
                    name,
                    "fi_eq_open",
                    opened,
                    queue -> new EqHandle(
                            identity,
                            queue,
                            thread.run().objects(),
                            thread.run().peers()));
        };
    }

    public static Action.WithResult cq(Scope scope, Step step) {
        CompletionQueue.Attributes attributes = new CompletionQueue.Attributes(step.get(Keys.WAIT_OBJECT));
        Optional<Integer> size = step.find(Keys.CQ_SIZE);
        return inDomain(scope, step, (thread, name, domain) -> {
            Identity identity = begin(thread, name, "fi_cq_open");
            Opened<CompletionQueue> opened = domain.control(
                    thread,
                    "fi_cq_open",
                    () -> size.isPresent()
                            ? Fi.cqOpen(domain.domain, identity.fullName(), attributes, size.get())
                            : Fi.cqOpen(domain.domain, identity.fullName(), attributes));
            return define(
                    thread,
                    name,
                    "fi_cq_open",
                    opened,
                    queue -> new CqHandle(identity, queue, domain, attributes.waitObject()));
        });
    }

    public static Action.WithResult counter(Scope scope, Step step) {
        Counter.Attributes attributes = new Counter.Attributes(step.get(Keys.WAIT_OBJECT));
        return inDomain(scope, step, (thread, name, domain) -> {
            Identity identity = begin(thread, name, "fi_cntr_open");
            Opened<Counter> opened = domain.control(
                    thread, "fi_cntr_open", () -> Fi.cntrOpen(domain.domain, identity.fullName(), attributes));
            return define(
                    thread,
                    name,
                    "fi_cntr_open",
                    opened,
                    counter -> new CounterHandle(identity, counter, domain, attributes.waitObject()));
        });
    }

    public static Action.WithResult listener(Scope scope, Step step) {
        Definition name = scope.definition(step.name());
        Reference queue = scope.reference(step.get(Keys.EQ));
        return thread -> {
            EqHandle eq = queue.await(thread, EqHandle.class);
            if (eq == null) {
                return name.skip(thread);
            }
            Identity identity = begin(thread, name, "fi_passive_ep");
            Opened<PassiveEndpoint> opened = Fi.passiveEp(thread.run().fabric(), identity.fullName());
            if (!(opened instanceof Opened.Ok<PassiveEndpoint> ok)) {
                return failed(thread, name, "fi_passive_ep", opened);
            }
            ListenerHandle listener = new ListenerHandle(identity, ok.object(), eq);
            thread.run().objects().add(listener);
            return defineOrClose(thread, name, listener, listener.listen(thread));
        };
    }

    /** An object that could not be set up is of no use, and is closed at once. */
    static int defineOrClose(ScenarioThread thread, Definition name, Handle handle, int setUp) {
        if (setUp < 0) {
            thread.run().objects().closeOrFail(thread, handle);
            return name.fail(thread, setUp);
        }
        name.in(thread).set(handle);
        return 0;
    }

    public static Action.WithResult av(Scope scope, Step step) {
        return inDomain(scope, step, (thread, name, domain) -> {
            Identity identity = begin(thread, name, "fi_av_open");
            return define(
                    thread,
                    name,
                    "fi_av_open",
                    openAv(thread, identity, domain),
                    av -> new AvHandle(
                            identity, av, domain, thread.run().peers().size()));
        });
    }

    static Opened<AddressVector> openAv(ScenarioThread thread, Identity identity, DomainHandle domain) {
        return domain.control(thread, "fi_av_open", () -> Fi.avOpen(domain.domain, identity.fullName()));
    }

    /** Gives up on a name because its call failed. */
    static int failed(ScenarioThread thread, Definition name, String function, Opened<?> opened) {
        return name.fail(
                thread,
                thread.noted(function, ((Opened.Failed<?>) opened).error().result()));
    }

    static Identity begin(ScenarioThread thread, Definition name, String function) {
        Identity identity = name.begin(thread);
        thread.sim().call(() -> function + "(" + identity.name() + ")");
        return identity;
    }

    private static <T> int define(
            ScenarioThread thread, Definition name, String function, Opened<T> opened, Function<T, Handle> wrap) {
        if (!(opened instanceof Opened.Ok<T> ok)) {
            return failed(thread, name, function, opened);
        }
        Handle handle = wrap.apply(ok.object());
        thread.run().objects().add(handle);
        name.in(thread).set(handle);
        return 0;
    }

    public static Action.WithResult inDomain(Scope scope, Step step, InDomain open) {
        Definition name = scope.definition(step.name());
        Reference parent = scope.reference(step.get(Keys.DOMAIN));
        return thread -> {
            DomainHandle domain = parent.await(thread, DomainHandle.class);
            return domain == null ? name.skip(thread) : open.perform(thread, name, domain);
        };
    }

    /** Opens something in a domain that exists. */
    @FunctionalInterface
    interface InDomain {
        int perform(ScenarioThread thread, Definition name, DomainHandle domain);
    }
}
