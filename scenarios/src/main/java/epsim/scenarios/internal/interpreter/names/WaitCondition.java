package epsim.scenarios.internal.interpreter.names;

import epsim.core.Awaited;
import epsim.scenarios.internal.interpreter.objects.Awaitable;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.interpreter.play.Variable;
import java.util.ArrayList;
import java.util.List;

/** What {@code wait} and {@code until} wait for. */
public sealed interface WaitCondition {
    /** It only reads tracked state. */
    boolean isDone(ScenarioThread thread);

    /** What has not come, for the report of a hang. It is asked only while the condition is not done. */
    List<Awaited> missing(ScenarioThread thread);

    /** What the waiting thread does once it has seen the condition done. */
    default void reached(ScenarioThread thread) {}

    /** Every copy of a thread has ended. */
    record Ended(ScenarioIndex.Copies copies) implements WaitCondition {
        @Override
        public List<Awaited> missing(ScenarioThread thread) {
            return List.of(Awaited.fromThread("a thread that does not end"));
        }

        @Override
        public boolean isDone(ScenarioThread thread) {
            for (int copy = 0; copy < copies.count(); copy++) {
                if (!thread.run().thread(copies.first() + copy).hasEnded()) {
                    return false;
                }
            }
            return true;
        }
    }

    /** A signal was raised. */
    record Raised(Reference signal) implements WaitCondition {
        @Override
        public List<Awaited> missing(ScenarioThread thread) {
            return List.of(Awaited.fromThread("a signal that no thread raises"));
        }

        @Override
        public boolean isDone(ScenarioThread thread) {
            return signal.variable(thread, 0).isSet();
        }

        @Override
        public void reached(ScenarioThread thread) {
            signal.variable(thread, 0).acquire();
        }
    }

    /** Some CQs have shown {@code count} peers' writes in all, or a peer has died, as a timeout would tell. */
    record Written(List<Reference> cqs, int count) implements WaitCondition {
        @Override
        public List<Awaited> missing(ScenarioThread thread) {
            return List.of(Awaited.fromLibrary("the remote CQ data of a peer's write"));
        }

        @Override
        public boolean isDone(ScenarioThread thread) {
            long seen = 0;
            for (Reference reference : cqs) {
                for (int copy = 0; copy < reference.count(); copy++) {
                    CqHandle cq = reference.variable(thread, copy).peek(CqHandle.class);
                    seen += cq == null ? 0 : cq.remoteWrites();
                }
            }
            return seen >= count || thread.run().peers().stream().anyMatch(ScenarioPeer::hasEverDied);
        }
    }

    /** A named operation, or an endpoint, has nothing outstanding. */
    record Completed(Reference work) implements WaitCondition {
        @Override
        public List<Awaited> missing(ScenarioThread thread) {
            List<Awaited> missing = new ArrayList<>();
            for (int copy = 0; copy < work.count(); copy++) {
                Variable variable = work.variable(thread, copy);
                Awaitable made = variable.peek(Awaitable.class);
                if (made != null) {
                    missing.addAll(made.outstanding());
                } else if (variable.isPending(thread)) {
                    missing.add(Variable.UNMADE);
                }
            }
            return missing;
        }

        @Override
        public boolean isDone(ScenarioThread thread) {
            for (int copy = 0; copy < work.count(); copy++) {
                Variable variable = work.variable(thread, copy);
                Awaitable made = variable.peek(Awaitable.class);
                if (made == null ? variable.isPending(thread) : !made.isDone()) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void reached(ScenarioThread thread) {
            for (int copy = 0; copy < work.count(); copy++) {
                Awaitable made = work.variable(thread, copy).peek(Awaitable.class);
                if (made != null) {
                    made.settle();
                }
            }
        }
    }
}
