package epsim.scenarios.internal.interpreter.compile;

import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.scenarios.internal.interpreter.actions.PeerSendAction;
import epsim.scenarios.internal.interpreter.actions.PollAction;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.NamedMemory;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioRun;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns the steps of one thread into actions, so that a run looks up no name and parses nothing. */
final class StepCompiler {
    private final Scope scope;
    private final CallCompiler calls;

    StepCompiler(Scope scope) {
        this.scope = scope;
        calls = new CallCompiler(scope);
    }

    Action sequence(List<Step> steps) {
        Action[] actions = steps.stream().map(this::compile).toArray(Action[]::new);
        return thread -> {
            Loop loop = thread.sim().boundedLoop();
            for (int step = 0; step < actions.length; step++) {
                loop.lap(step);
                actions[step].perform(thread);
            }
        };
    }

    /** What a fault that may happen does at the start of a run. */
    Consumer<ScenarioRun> possible(Fault fault) {
        if (fault instanceof Fault.Point point) {
            return run -> run.sim().allowFault(point.name(), point.times());
        }
        String text = describe(fault);
        Consumer<ScenarioRun> strike = strike(fault);
        return run -> run.sim().postFault(text, () -> strike.accept(run));
    }

    private Action compile(Step step) {
        if (step instanceof Step.Expecting expecting) {
            return calls.compile(expecting.call(), Optional.of(expecting.result()));
        } else if (step instanceof Call call) {
            return calls.compile(call, Optional.empty());
        } else if (step instanceof Step.Block block) {
            return block(block);
        } else if (step instanceof Fault fault) {
            return certain(fault);
        } else if (step instanceof Step.Poll poll) {
            return new PollAction(scope, poll);
        } else if (step instanceof Step.PeerSend send) {
            return new PeerSendAction(scope, send);
        } else if (step instanceof Step.Allocate allocate) {
            return allocate(allocate);
        } else if (step instanceof Step.Free free) {
            return free(free);
        } else if (step instanceof Step.NewMutex mutex) {
            Definition name = scope.definition(mutex.name());
            return thread ->
                    name.in(thread).set(thread.sim().mutex(name.begin(thread).fullName()));
        } else if (step instanceof Step.Signal signal) {
            return signal(signal);
        }
        Duration time = ((Step.Sleep) step).time();
        return thread -> {
            thread.sim().note(() -> "sleeps " + Values.spellTime(time));
            thread.sim().sleep(time);
        };
    }

    private Action block(Step.Block block) {
        List<Action> bodies = block.bodies().stream().map(this::sequence).toList();
        Action body = bodies.get(0);
        if (block instanceof Step.Repeat repeat) {
            return repeat(repeat, body);
        } else if (block instanceof Step.Lock lock) {
            return lock(scope.reference(lock.mutex()), body);
        } else if (block instanceof Step.IfError branch) {
            Reference endpoint = scope.reference(branch.endpoint());
            return thread -> {
                if (hadError(thread, endpoint)) {
                    body.perform(thread);
                }
            };
        } else if (block instanceof Step.Maybe) {
            return thread -> {
                if (thread.sim().choose("maybe", 2) == 1) {
                    body.perform(thread);
                }
            };
        }
        return thread ->
                bodies.get(thread.sim().choose("one-of", bodies.size())).perform(thread);
    }

    private Action repeat(Step.Repeat repeat, Action body) {
        Reference endpoint = scope.reference(repeat.untilError());
        return thread -> {
            Loop loop = thread.sim().boundedLoop();
            for (int round = 0; round < repeat.times(); round++) {
                loop.lap(round);
                body.perform(thread);
                if (endpoint != null && hadError(thread, endpoint)) {
                    return;
                }
            }
        };
    }

    private static boolean hadError(ScenarioThread thread, Reference reference) {
        thread.sim().preempt();
        EndpointHandle endpoint = reference.await(thread, EndpointHandle.class);
        return endpoint != null && endpoint.result() < 0;
    }

    private static Action lock(Reference reference, Action body) {
        return thread -> {
            Mutex mutex = reference.await(thread, Mutex.class);
            if (mutex != null) {
                ApplicationFrames.lock(mutex);
                body.perform(thread);
                mutex.unlock();
            }
        };
    }

    private Action signal(Step.Signal step) {
        Reference signal = scope.reference(Name.of(step.name()));
        return thread -> {
            thread.sim().call(() -> "signals " + step.name());
            signal.variable(thread, 0).set(step);
        };
    }

    private Action allocate(Step.Allocate step) {
        Definition name = scope.definition(step.name());
        return thread -> {
            Buffer buffer = new Buffer(name.begin(thread), step.size(), scope.traits().freesConcurrently);
            thread.run().objects().add(buffer);
            name.in(thread).set(buffer);
        };
    }

    private Action free(Step.Free step) {
        Reference reference = scope.reference(step.memory());
        return thread -> {
            NamedMemory memory = reference.await(thread, NamedMemory.class);
            if (memory != null) {
                memory.free(thread);
            }
        };
    }

    private Action certain(Fault fault) {
        if (fault instanceof Fault.Point point) {
            return thread -> thread.sim().forceFault(point.name());
        }
        String text = describe(fault);
        Consumer<ScenarioRun> strike = strike(fault);
        return thread -> {
            thread.sim().call(() -> "FAULT: " + text);
            strike.accept(thread.run());
        };
    }

    private Consumer<ScenarioRun> strike(Fault fault) {
        int peer = scope.peer(peerOf(fault));
        return fault instanceof Fault.PeerDies
                ? run -> run.peer(peer).die()
                : run -> run.peer(peer).restart();
    }

    private static String describe(Fault fault) {
        return peerOf(fault) + (fault instanceof Fault.PeerDies ? " dies" : " restarts");
    }

    private static Name peerOf(Fault fault) {
        return fault instanceof Fault.PeerDies dies ? dies.peer() : ((Fault.PeerRestarts) fault).peer();
    }
}
