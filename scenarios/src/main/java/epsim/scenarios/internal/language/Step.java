package epsim.scenarios.internal.language;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One thing that a thread does. docs/scenarios.md says what each means. */
public sealed interface Step
        permits Call,
                Fault,
                Step.Expecting,
                Step.Allocate,
                Step.Free,
                Step.Poll,
                Step.PeerSend,
                Step.NewMutex,
                Step.Signal,
                Step.Sleep,
                Step.Block {

    /** A call with a {@code result}. */
    record Expecting(Call call, Result result) implements Step {}

    /** {@code buffer}. */
    record Allocate(String name, long size) implements Step {}

    /** {@code free}: a buffer, or the contexts of a named operation. */
    record Free(Name memory) implements Step {}

    /**
     * {@code poll}: one round of reads, or rounds until each of {@code until} is done.
     *
     * @param batch the most entries that one read takes
     * @param timeout of a blocking read
     * @param mutex held around each read
     */
    record Poll(
            List<Name> cqs,
            List<Name> eqs,
            List<Name> until,
            int batch,
            boolean blocking,
            Optional<Duration> timeout,
            Optional<Name> mutex)
            implements Step {
        public static final int DEFAULT_BATCH = 16;

        public Poll {
            cqs = List.copyOf(cqs);
            eqs = List.copyOf(eqs);
            until = List.copyOf(until);
        }
    }

    /** {@code send} among a peer's steps, to a local endpoint. */
    record PeerSend(Name to, long size, int count, OptionalLong tag) implements Step {}

    /** {@code mutex}. */
    record NewMutex(String name) implements Step {}

    /** {@code signal}: raises a signal of the application, which stays raised. */
    record Signal(String name) implements Step {}

    /** {@code sleep}. */
    record Sleep(Duration time) implements Step {}

    /** A step that holds other steps. */
    sealed interface Block extends Step {
        /** The lists of steps inside: one, or one per branch. */
        List<List<Step>> bodies();

        /** The same step around other bodies. */
        Block withBodies(List<List<Step>> bodies);
    }

    /** {@code repeat}; it ends early once the endpoint {@code untilError} has had an error. */
    record Repeat(int times, Optional<Name> untilError, List<Step> steps) implements Block {
        public Repeat {
            steps = List.copyOf(steps);
        }

        @Override
        public List<List<Step>> bodies() {
            return List.of(steps);
        }

        @Override
        public Repeat withBodies(List<List<Step>> bodies) {
            return new Repeat(times, untilError, bodies.get(0));
        }
    }

    /** {@code if-error}. */
    record IfError(Name endpoint, List<Step> steps) implements Block {
        public IfError {
            steps = List.copyOf(steps);
        }

        @Override
        public List<List<Step>> bodies() {
            return List.of(steps);
        }

        @Override
        public IfError withBodies(List<List<Step>> bodies) {
            return new IfError(endpoint, bodies.get(0));
        }
    }

    /** {@code one-of}. */
    record OneOf(List<List<Step>> bodies) implements Block {
        public OneOf {
            bodies = bodies.stream().map(List::copyOf).toList();
        }

        @Override
        public OneOf withBodies(List<List<Step>> bodies) {
            return new OneOf(bodies);
        }
    }

    /** {@code maybe}. */
    record Maybe(List<Step> steps) implements Block {
        public Maybe {
            steps = List.copyOf(steps);
        }

        @Override
        public List<List<Step>> bodies() {
            return List.of(steps);
        }

        @Override
        public Maybe withBodies(List<List<Step>> bodies) {
            return new Maybe(bodies.get(0));
        }
    }

    /** {@code lock}: holds a mutex around some steps. */
    record Lock(Name mutex, List<Step> steps) implements Block {
        public Lock {
            steps = List.copyOf(steps);
        }

        @Override
        public List<List<Step>> bodies() {
            return List.of(steps);
        }

        @Override
        public Lock withBodies(List<List<Step>> bodies) {
            return new Lock(mutex, bodies.get(0));
        }
    }
}
