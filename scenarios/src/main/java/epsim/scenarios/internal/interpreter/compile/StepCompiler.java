package epsim.scenarios.internal.interpreter.compile;

import epsim.core.Loop;
import epsim.core.ScenarioStep;
import epsim.scenarios.internal.interpreter.actions.ApplicationActions;
import epsim.scenarios.internal.interpreter.actions.BlockActions;
import epsim.scenarios.internal.interpreter.actions.ClaimAction;
import epsim.scenarios.internal.interpreter.actions.CloseAction;
import epsim.scenarios.internal.interpreter.actions.ObjectActions;
import epsim.scenarios.internal.interpreter.actions.OpenActions;
import epsim.scenarios.internal.interpreter.actions.OpenEndpointAction;
import epsim.scenarios.internal.interpreter.actions.OwnStepAction;
import epsim.scenarios.internal.interpreter.actions.PeerActions;
import epsim.scenarios.internal.interpreter.actions.PollAction;
import epsim.scenarios.internal.interpreter.actions.PostAction;
import epsim.scenarios.internal.interpreter.actions.RegisterAction;
import epsim.scenarios.internal.interpreter.actions.WaitAction;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.NamedOperations;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioRun;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;

/** Turns the steps of one thread into actions, so that a run looks up no name and parses nothing. */
final class StepCompiler {
    private final Scope scope;

    StepCompiler(Scope scope) {
        this.scope = scope;
    }

    Action sequence(List<Step> steps) {
        Action[] actions = steps.stream().map(this::compile).toArray(Action[]::new);
        List<Supplier<ScenarioStep>> sites = steps.stream()
                .map(step -> StepSites.of(scope.index().scenario, step))
                .toList();
        return thread -> {
            Loop loop = thread.sim().boundedLoop();
            for (int step = 0; step < actions.length; step++) {
                loop.lap(step);
                thread.perform(actions[step], sites.get(step));
            }
        };
    }

    /** What a fault that may happen does at the start of a run. */
    Consumer<ScenarioRun> possible(Step fault) {
        if (fault.kind() == StepKind.FAULT_POINT) {
            int times = fault.get(Keys.STRIKES);
            return run -> run.sim().allowFault(fault.keyword(), times);
        }
        PeerFault peerFault = peerFault(fault);
        return run ->
                run.sim().postFault(peerFault.text(), () -> peerFault.strike().accept(run));
    }

    /** The action of every step. The switch has no default, so a step without an action does not compile. */
    private Action compile(Step step) {
        return switch (step.kind()) {
            case OPEN_DOMAIN -> checked(step, OpenActions.domain(scope, step));
            case OPEN_CQ -> checked(step, OpenActions.cq(scope, step));
            case OPEN_COUNTER -> checked(step, OpenActions.counter(scope, step));
            case OPEN_AV -> checked(step, OpenActions.av(scope, step));
            case OPEN_EQ -> checked(step, OpenActions.eq(scope, step));
            case OPEN_ENDPOINT -> checked(step, OpenActions.inDomain(scope, step, new OpenEndpointAction(scope, step)));
            case ENABLE -> call(step, Keys.ENDPOINT, EndpointHandle.class, EndpointHandle::enable);
            case ALLOCATE -> ApplicationActions.allocate(scope, step);
            case REGISTER_MEMORY -> checked(step, OpenActions.inDomain(scope, step, new RegisterAction(scope, step)));
            case FREE -> ApplicationActions.free(scope, step);
            case CLOSE -> CloseAction.step(scope, step);
            case INSERT_ADDRESS -> checked(step, ObjectActions.insertAddress(scope, step));
            case REMOVE_ADDRESS -> checked(step, ObjectActions.removeAddress(scope, step));
            case CONNECT -> checked(step, ObjectActions.connect(scope, step));
            case LISTEN -> checked(step, OpenActions.listener(scope, step));
            case ACCEPT -> checked(step, ObjectActions.accept(scope, step));
            case REJECT -> checked(step, ObjectActions.reject(scope, step));
            case SHUTDOWN -> checked(step, ObjectActions.shutdown(scope, step));
            case SEND, RECEIVE, MULTI_RECEIVE, READ, WRITE, PEEK -> checked(step, new PostAction(scope, step));
            case CLAIM -> checked(step, new ClaimAction(scope, step));
            case CANCEL ->
                call(
                        step,
                        Keys.OPERATION,
                        NamedOperations.class,
                        (operations, thread) ->
                                operations.cancel(thread, thread.run().peers()));
            case POLL -> new PollAction(scope, step);
            case SIGNAL_CQ -> call(step, Keys.CQ, CqHandle.class, CqHandle::signal);
            case WAIT_COUNTER -> checked(step, ObjectActions.awaitCounter(scope, step));
            case PEER_SEND -> PeerActions.send(scope, step);
            case PEER_WRITE, PEER_READ -> PeerActions.access(scope, step);
            case PEER_CONNECT -> PeerActions.connect(scope, step);
            case IF_ERROR -> BlockActions.ifError(scope.reference(step.get(Keys.ENDPOINT)), sequence(step.body()));
            case LOCK -> BlockActions.lock(scope.reference(step.get(Keys.MUTEX)), sequence(step.body()));
            case NEW_MUTEX -> ApplicationActions.newMutex(scope, step);
            case REPEAT -> doesNothing(step) ? thread -> {} : BlockActions.repeat(scope, step, sequence(step.body()));
            case SIGNAL -> ApplicationActions.signal(scope, step);
            case SLEEP -> ApplicationActions.sleep(step.get(Keys.TIME));
            case WAIT -> checked(step, new WaitAction(scope, step));
            case PEER_DIES, PEER_RESTARTS -> peerFault(step);
            case ONE_OF ->
                BlockActions.oneOf(step.bodies().stream().map(this::sequence).toList());
            case MAYBE -> BlockActions.maybe(sequence(step.body()));
            case FAULT_POINT -> thread -> thread.sim().forceFault(step.keyword());
            case OWN -> checked(step, new OwnStepAction(scope, step));
        };
    }

    /** Whether it is a loop that holds nothing but such loops. */
    private static boolean doesNothing(Step step) {
        return step.kind() == StepKind.REPEAT
                && !step.has(Keys.UNTIL_ERROR)
                && step.body().stream().allMatch(StepCompiler::doesNothing);
    }

    /** A call on the one object that {@code key} names. */
    private <T> Action call(Step step, Key<Name> key, Class<T> type, ToIntBiFunction<T, ScenarioThread> call) {
        return checked(step, ObjectActions.on(scope, step.get(key), type, call));
    }

    private Action checked(Step step, Action.WithResult action) {
        Result expected = step.expected(scope.traits().faulty);
        return thread -> {
            int result = action.perform(thread);
            if (result != Action.WithResult.SKIPPED && !expected.allows(result)) {
                throw ApplicationFrames.unexpectedResult(
                        thread.sim(),
                        "'" + ScenarioWriter.write(step.withoutResult()) + "' returned " + Result.spell(result)
                                + ", not " + expected,
                        step.keyword() + " returns " + Result.spell(Math.min(result, 0)));
            }
        };
    }

    private PeerFault peerFault(Step fault) {
        Name name = fault.get(Keys.PEER);
        int peer = scope.peer(name);
        return fault.kind() == StepKind.PEER_DIES
                ? new PeerFault(name + " dies", run -> run.peer(peer).die())
                : new PeerFault(name + " restarts", run -> run.peer(peer).restart());
    }

    /** As a step, it strikes at once. */
    private record PeerFault(String text, Consumer<ScenarioRun> strike) implements Action {
        @Override
        public void perform(ScenarioThread thread) {
            thread.sim().call(() -> "FAULT: " + text);
            strike.accept(thread.run());
        }
    }
}
