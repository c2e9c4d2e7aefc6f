package epsim.scenarios.internal.interpreter.actions;

import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.ConnectionState;
import epsim.scenarios.internal.interpreter.objects.CounterHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.objects.ListenerHandle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.function.ToIntBiFunction;

/** The steps that make one call on an object that exists. */
public final class ObjectActions {
    private ObjectActions() {}

    public static Action.WithResult insertAddress(Scope scope, Step step) {
        int peer = scope.peer(step.get(Keys.PEER));
        return onAv(
                scope,
                step.get(Keys.AV),
                (av, thread) -> av.insert(thread, thread.run().peer(peer)));
    }

    public static Action.WithResult removeAddress(Scope scope, Step step) {
        int peer = scope.peer(step.get(Keys.PEER));
        return onAv(
                scope,
                step.get(Keys.AV),
                (av, thread) -> av.wasInserted(thread.run().peer(peer))
                        ? av.remove(thread, thread.run().peer(peer))
                        : Action.WithResult.SKIPPED);
    }

    public static Action.WithResult connect(Scope scope, Step step) {
        int peer = scope.peer(step.get(Keys.CONNECT_TO));
        boolean awaits = step.get(Keys.AWAIT_CONNECTION);
        return onConnection(
                scope,
                step.get(Keys.MSG_ENDPOINT),
                (link, thread) -> link.connect(thread, thread.run().peer(peer), awaits));
    }

    public static Action.WithResult accept(Scope scope, Step step) {
        boolean awaits = step.get(Keys.AWAIT_CONNECTION);
        return onConnection(scope, step.get(Keys.ACCEPTING), (link, thread) -> link.accept(thread, awaits));
    }

    public static Action.WithResult reject(Scope scope, Step step) {
        return on(scope, step.get(Keys.LISTENER), ListenerHandle.class, (listener, thread) -> {
            ListenerHandle.Request request = listener.nextRequest(thread);
            return request == null ? Action.WithResult.SKIPPED : request.reject(thread);
        });
    }

    public static Action.WithResult awaitCounter(Scope scope, Step step) {
        long value = step.get(Keys.VALUE);
        boolean blocking = step.get(Keys.BLOCKS_ON_COUNTER);
        Optional<Duration> timeout = step.find(Keys.GIVE_UP_AFTER);
        return on(
                scope,
                step.get(Keys.COUNTER),
                CounterHandle.class,
                (counter, thread) -> counter.await(thread, value, blocking, timeout));
    }

    public static Action.WithResult shutdown(Scope scope, Step step) {
        return onConnection(scope, step.get(Keys.MSG_ENDPOINT), ConnectionState::shutdown);
    }

    private static Action.WithResult onAv(Scope scope, Name name, ToIntBiFunction<AvHandle, ScenarioThread> call) {
        return on(scope, name, Handle.class, (handle, thread) -> {
            AvHandle av = handle instanceof EndpointHandle endpoint ? endpoint.bound.av() : (AvHandle) handle;
            return av == null ? Action.WithResult.SKIPPED : call.applyAsInt(av, thread);
        });
    }

    private static Action.WithResult onConnection(
            Scope scope, Name name, ToIntBiFunction<ConnectionState, ScenarioThread> call) {
        return on(
                scope,
                name,
                EndpointHandle.class,
                (endpoint, thread) ->
                        endpoint.isBroken() ? Action.WithResult.SKIPPED : call.applyAsInt(endpoint.connection, thread));
    }

    public static <T> Action.WithResult on(
            Scope scope, Name name, Class<T> type, ToIntBiFunction<T, ScenarioThread> call) {
        Reference reference = scope.reference(name);
        return thread -> {
            T object = reference.await(thread, type);
            return object == null ? Action.WithResult.SKIPPED : call.applyAsInt(object, thread);
        };
    }
}
