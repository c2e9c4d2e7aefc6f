package epsim.scenarios.internal.interpreter.compile;

import epsim.scenarios.internal.interpreter.actions.CloseAction;
import epsim.scenarios.internal.interpreter.actions.OpenActions;
import epsim.scenarios.internal.interpreter.actions.OpenEndpointAction;
import epsim.scenarios.internal.interpreter.actions.OwnStepAction;
import epsim.scenarios.internal.interpreter.actions.PostAction;
import epsim.scenarios.internal.interpreter.actions.WaitAction;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.ConnectionState;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.objects.NamedOperations;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.ScenarioWriter;
import java.util.Optional;
import java.util.function.ToIntBiFunction;

/** Turns the steps that have a result into actions that check it. */
final class CallCompiler {
    private final Scope scope;

    CallCompiler(Scope scope) {
        this.scope = scope;
    }

    Action compile(Call call, Optional<Result> stated) {
        if (call instanceof Call.Close close) {
            return CloseAction.step(scope, close, stated);
        }
        Action.WithResult action = call instanceof Call.Post post ? new PostAction(scope, post, stated) : action(call);
        Result expected = stated.orElse(mayFail(call) ? Result.ANY : Result.OK);
        return thread -> {
            int result = action.perform(thread);
            if (result != Action.WithResult.SKIPPED && !expected.allows(result)) {
                throw ApplicationFrames.unexpectedResult(
                        thread.sim(),
                        "'" + ScenarioWriter.write(call) + "' returned " + Result.spell(result) + ", not " + expected);
            }
        };
    }

    private boolean mayFail(Call call) {
        return scope.traits().faulty || call instanceof Call.Cancel || call instanceof Call.Wait;
    }

    private Action.WithResult action(Call call) {
        if (call instanceof Call.Own own) {
            return new OwnStepAction(scope, own);
        } else if (call instanceof Call.Wait wait) {
            return new WaitAction(scope, wait);
        } else if (call instanceof Call.Enable enable) {
            return on(enable.endpoint(), EndpointHandle.class, EndpointHandle::enable);
        } else if (call instanceof Call.Cancel cancel) {
            return on(cancel.operation(), NamedOperations.class, NamedOperations::cancel);
        } else if (call instanceof Call.SignalCq signal) {
            return on(signal.cq(), CqHandle.class, CqHandle::signal);
        } else if (call instanceof Call.InsertAddress insert) {
            int peer = scope.peer(insert.peer());
            return onAv(
                    insert.av(), (av, thread) -> av.insert(thread, thread.run().peer(peer)));
        } else if (call instanceof Call.RemoveAddress remove) {
            int peer = scope.peer(remove.peer());
            return onAv(
                    remove.av(),
                    (av, thread) -> av.wasInserted(thread.run().peer(peer))
                            ? av.remove(thread, thread.run().peer(peer))
                            : Action.WithResult.SKIPPED);
        } else if (call instanceof Call.Connect connect) {
            int peer = scope.peer(connect.peer());
            return onConnection(
                    connect.endpoint(),
                    (link, thread) -> link.connect(thread, thread.run().peer(peer), connect.await()));
        } else if (call instanceof Call.Shutdown shutdown) {
            return onConnection(shutdown.endpoint(), ConnectionState::shutdown);
        }
        return open(call);
    }

    private Action.WithResult open(Call call) {
        if (call instanceof Call.OpenDomain open) {
            return OpenActions.domain(scope, open);
        } else if (call instanceof Call.OpenCq open) {
            return OpenActions.cq(scope, open);
        } else if (call instanceof Call.OpenAv open) {
            return OpenActions.av(scope, open);
        } else if (call instanceof Call.OpenEq open) {
            return OpenActions.eq(scope, open);
        } else if (call instanceof Call.OpenEndpoint open) {
            return OpenActions.inDomain(scope, open.name(), open.domain(), new OpenEndpointAction(scope, open));
        }
        return OpenActions.mr(scope, (Call.RegisterMemory) call);
    }

    private Action.WithResult onAv(Name name, ToIntBiFunction<AvHandle, ScenarioThread> call) {
        return on(name, Handle.class, (handle, thread) -> {
            AvHandle av = handle instanceof EndpointHandle endpoint ? endpoint.bound.av() : (AvHandle) handle;
            return av == null ? Action.WithResult.SKIPPED : call.applyAsInt(av, thread);
        });
    }

    private Action.WithResult onConnection(Name name, ToIntBiFunction<ConnectionState, ScenarioThread> call) {
        return on(
                name,
                EndpointHandle.class,
                (endpoint, thread) ->
                        endpoint.isBroken() ? Action.WithResult.SKIPPED : call.applyAsInt(endpoint.connection, thread));
    }

    private <T> Action.WithResult on(Name name, Class<T> type, ToIntBiFunction<T, ScenarioThread> call) {
        Reference reference = scope.reference(name);
        return thread -> {
            T object = reference.await(thread, type);
            return object == null ? Action.WithResult.SKIPPED : call.applyAsInt(object, thread);
        };
    }
}
