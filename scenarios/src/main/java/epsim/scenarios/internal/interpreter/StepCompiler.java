package epsim.scenarios.internal.interpreter;

import epsim.core.Loop;
import epsim.core.Mutex;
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
        return actor -> {
            Loop loop = actor.sim.boundedLoop();
            for (int step = 0; step < actions.length; step++) {
                loop.lap(step);
                actions[step].perform(actor);
            }
        };
    }

    /** What a fault that may happen does at the start of a run. */
    Consumer<Run> possible(Fault fault) {
        if (fault instanceof Fault.Point point) {
            return run -> run.sim.allowFault(point.name(), point.times());
        }
        String text = describe(fault);
        Consumer<Run> strike = strike(fault);
        return run -> run.sim.postFault(text, () -> strike.accept(run));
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
            return new Polling(scope, poll);
        } else if (step instanceof Step.PeerSend send) {
            return new PeerSending(scope, send);
        } else if (step instanceof Step.Allocate allocate) {
            return allocate(allocate);
        } else if (step instanceof Step.Free free) {
            return free(free);
        } else if (step instanceof Step.NewMutex mutex) {
            Definition name = scope.definition(mutex.name());
            return actor -> name.in(actor).set(actor.sim.mutex(name.begin(actor).fullName()));
        } else if (step instanceof Step.Signal signal) {
            return signal(signal);
        }
        Duration time = ((Step.Sleep) step).time();
        return actor -> {
            actor.sim.note(() -> "sleeps " + Values.spellTime(time));
            actor.sim.sleep(time);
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
            return actor -> {
                if (hadError(actor, endpoint)) {
                    body.perform(actor);
                }
            };
        } else if (block instanceof Step.Maybe) {
            return actor -> {
                if (actor.sim.choose("maybe", 2) == 1) {
                    body.perform(actor);
                }
            };
        }
        return actor -> bodies.get(actor.sim.choose("one-of", bodies.size())).perform(actor);
    }

    private Action repeat(Step.Repeat repeat, Action body) {
        Reference endpoint = scope.reference(repeat.untilError());
        return actor -> {
            Loop loop = actor.sim.boundedLoop();
            for (int round = 0; round < repeat.times(); round++) {
                loop.lap(round);
                body.perform(actor);
                if (endpoint != null && hadError(actor, endpoint)) {
                    return;
                }
            }
        };
    }

    private static boolean hadError(Actor actor, Reference reference) {
        actor.sim.preempt();
        EndpointHandle endpoint = reference.await(actor, EndpointHandle.class);
        return endpoint != null && endpoint.result() < 0;
    }

    private static Action lock(Reference reference, Action body) {
        return actor -> {
            Mutex mutex = reference.await(actor, Mutex.class);
            if (mutex != null) {
                Application.lock(mutex);
                body.perform(actor);
                mutex.unlock();
            }
        };
    }

    private Action signal(Step.Signal step) {
        Reference signal = scope.reference(Name.of(step.name()));
        return actor -> {
            actor.sim.call(() -> "signals " + step.name());
            signal.slot(actor, 0).set(step);
        };
    }

    private Action allocate(Step.Allocate step) {
        Definition name = scope.definition(step.name());
        return actor -> {
            Buffer buffer = new Buffer(name.begin(actor), step.size());
            actor.memory.add(buffer);
            name.in(actor).set(buffer);
        };
    }

    private Action free(Step.Free step) {
        Reference reference = scope.reference(step.memory());
        return actor -> {
            Memory memory = reference.await(actor, Memory.class);
            if (memory != null) {
                memory.free(actor);
            }
        };
    }

    private Action certain(Fault fault) {
        if (fault instanceof Fault.Point point) {
            return actor -> actor.sim.forceFault(point.name());
        }
        String text = describe(fault);
        Consumer<Run> strike = strike(fault);
        return actor -> {
            actor.sim.call(() -> "FAULT: " + text);
            strike.accept(actor.run);
        };
    }

    private Consumer<Run> strike(Fault fault) {
        int peer = scope.peer(peerOf(fault));
        return fault instanceof Fault.PeerDies ? run -> run.peers[peer].die() : run -> run.peers[peer].restart();
    }

    private static String describe(Fault fault) {
        return peerOf(fault) + (fault instanceof Fault.PeerDies ? " dies" : " restarts");
    }

    private static Name peerOf(Fault fault) {
        return fault instanceof Fault.PeerDies dies ? dies.peer() : ((Fault.PeerRestarts) fault).peer();
    }
}
