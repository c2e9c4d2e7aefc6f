package epsim.scenarios.internal.interpreter;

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
            return Closing.step(scope, close, stated);
        }
        Action.WithResult action = call instanceof Call.Post post ? new Posting(scope, post, stated) : action(call);
        Result expected = stated.orElse(mayFail(call) ? Result.ANY : Result.OK);
        return actor -> {
            int result = action.perform(actor);
            if (result != Action.WithResult.SKIPPED && !expected.allows(result)) {
                throw Application.unexpectedResult(
                        actor.sim,
                        "'" + ScenarioWriter.write(call) + "' returned " + Result.spell(result) + ", not " + expected);
            }
        };
    }

    private boolean mayFail(Call call) {
        return scope.plan().traits.faulty || call instanceof Call.Cancel || call instanceof Call.Wait;
    }

    private Action.WithResult action(Call call) {
        if (call instanceof Call.Own own) {
            return new OwnCall(scope, own);
        } else if (call instanceof Call.Wait wait) {
            return new Waiting(scope, wait);
        } else if (call instanceof Call.Enable enable) {
            return on(enable.endpoint(), EndpointHandle.class, EndpointHandle::enable);
        } else if (call instanceof Call.Cancel cancel) {
            return on(cancel.operation(), NamedOperations.class, NamedOperations::cancel);
        } else if (call instanceof Call.SignalCq signal) {
            return on(signal.cq(), CqHandle.class, CqHandle::signal);
        } else if (call instanceof Call.InsertAddress insert) {
            int peer = scope.peer(insert.peer());
            return onAv(insert.av(), (av, actor) -> av.insert(actor, actor.run.peers[peer]));
        } else if (call instanceof Call.RemoveAddress remove) {
            int peer = scope.peer(remove.peer());
            return onAv(remove.av(), (av, actor) -> av.remove(actor, actor.run.peers[peer]));
        } else if (call instanceof Call.Connect connect) {
            int peer = scope.peer(connect.peer());
            return onConnection(
                    connect.endpoint(), (link, actor) -> link.connect(actor, actor.run.peers[peer], connect.await()));
        } else if (call instanceof Call.Shutdown shutdown) {
            return onConnection(shutdown.endpoint(), Connection::shutdown);
        }
        return open(call);
    }

    private Action.WithResult open(Call call) {
        if (call instanceof Call.OpenDomain open) {
            return Opening.domain(scope, open);
        } else if (call instanceof Call.OpenCq open) {
            return Opening.cq(scope, open);
        } else if (call instanceof Call.OpenAv open) {
            return Opening.av(scope, open);
        } else if (call instanceof Call.OpenEq open) {
            return Opening.eq(scope, open);
        } else if (call instanceof Call.OpenEndpoint open) {
            return Opening.inDomain(scope, open.name(), open.domain(), new EndpointOpening(scope, open));
        }
        return Opening.mr(scope, (Call.RegisterMemory) call);
    }

    private Action.WithResult onAv(Name name, ToIntBiFunction<AvHandle, Actor> call) {
        return on(name, Handle.class, (handle, actor) -> {
            AvHandle av = handle instanceof EndpointHandle endpoint ? endpoint.bound.av() : (AvHandle) handle;
            return av == null ? Action.WithResult.SKIPPED : call.applyAsInt(av, actor);
        });
    }

    private Action.WithResult onConnection(Name name, ToIntBiFunction<Connection, Actor> call) {
        return on(
                name,
                EndpointHandle.class,
                (endpoint, actor) ->
                        endpoint.isBroken() ? Action.WithResult.SKIPPED : call.applyAsInt(endpoint.connection, actor));
    }

    private <T> Action.WithResult on(Name name, Class<T> type, ToIntBiFunction<T, Actor> call) {
        Reference reference = scope.reference(name);
        return actor -> {
            T object = reference.await(actor, type);
            return object == null ? Action.WithResult.SKIPPED : call.applyAsInt(object, actor);
        };
    }
}
