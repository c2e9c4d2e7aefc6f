package epsim.scenarios.internal.language;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.PassiveEndpoint;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.events.Event;

/** The queues of {@link FakeProvider}. Another thread may run in the middle of each read. */
final class FakeQueues {
    private FakeQueues() {}

    private static <T> int take(Channel<T> entries, Predicate<T> wanted, Errno otherwise, Consumer<T> sink) {
        T first = entries.peek();
        if (first == null || !wanted.test(first)) {
            return (first == null ? Errno.EAGAIN : otherwise).result();
        }
        sink.accept(entries.poll());
        return 1;
    }

    static final class Completions extends FakeFabric.FakeFid implements CompletionQueue {
        final Channel<Completion> entries = sim.channel();
        private final Cell signalled = sim.cell(0);

        Completions(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public int read(int count, Consumer<Completion> sink) {
            sim.preempt();
            return take(entries, entry -> entry.error().isEmpty(), Errno.EAVAIL, sink);
        }

        @Override
        public int readError(Consumer<Completion> sink) {
            return take(entries, entry -> entry.error().isPresent(), Errno.EAGAIN, sink);
        }

        @Override
        public int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
            sim.await("an entry", () -> !entries.isEmpty() || signalled.get() != 0);
            return read(count, sink);
        }

        @Override
        public int signal() {
            signalled.set(1);
            return 0;
        }
    }

    static final class Count extends FakeFabric.FakeFid implements Counter {
        final Cell successes = sim.cell(0);
        final Cell errors = sim.cell(0);

        Count(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public long read() {
            sim.preempt();
            return successes.get();
        }

        @Override
        public long readErrors() {
            return errors.get();
        }

        @Override
        public int await(long threshold, Optional<Duration> timeout) {
            if (!fabric.settings().flag("refuses")) {
                return 0;
            }
            sim.await("a count", () -> successes.get() >= threshold || errors.get() > 0);
            return successes.get() >= threshold ? 0 : Errno.EAVAIL.result();
        }
    }

    static final class Events extends FakeFabric.FakeFid implements EventQueue {
        final Channel<Event> entries = sim.channel();
        final Channel<FakeListener.Call> requests = sim.channel();

        Events(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public int read(Consumer<Event> sink) {
            return take(entries, event -> !(event instanceof Failed), Errno.EAVAIL, sink);
        }

        @Override
        public int read(Consumer<Event> sink, Consumer<PassiveEndpoint.Request> requested) {
            FakeListener.Call call = requests.poll();
            if (call == null) {
                return read(sink);
            }
            call.block().set(sim.heap().malloc(8, "request"));
            requested.accept(call);
            return 1;
        }

        @Override
        public int readError(Consumer<Event> sink) {
            return take(entries, Failed.class::isInstance, Errno.EAGAIN, sink);
        }
    }
}
