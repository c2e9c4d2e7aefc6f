package epsim.core;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A few threads that each do a few things with two variables, two locks, a block, a queue and a condition. */
record SmallProgram(List<List<Operation>> threads) implements Program {
    private static final Field VALUE = Struct.named("block").field("value");

    enum Verb {
        READ,
        WRITE,
        LOCKED_ADD,
        NEST_LOCKS,
        TRY_LOCK,
        USE_BLOCK,
        LOCKED_USE,
        FREE_BLOCK,
        POLL,
        LOCKED_POLL,
        WAIT,
        SIGNAL,
        POST,
        FAULT,
        FAULT_POINT,
        TAKE,
        SLEEP,
        CHOOSE
    }

    record Operation(Verb verb, int index) {}

    static Arbitrary<SmallProgram> arbitrary() {
        Arbitrary<Operation> operation = Combinators.combine(Arbitraries.of(Verb.class), Arbitraries.of(0, 1))
                .as(Operation::new);
        return operation
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .list()
                .ofMinSize(2)
                .ofMaxSize(3)
                .filter(threads -> threads.stream().mapToInt(List::size).sum() <= 5)
                .map(SmallProgram::new);
    }

    /** If nothing fails, it exits with all that each thread saw and with the final state. */
    @Override
    public void run(Sim sim) {
        Shared shared = new Shared(sim);
        List<Cell> seen = threads.stream().map(thread -> sim.cell(1)).toList();
        List<SimThread> started = IntStream.range(1, threads.size())
                .mapToObj(i -> sim.spawn("thread" + i, () -> shared.performAll(threads.get(i), seen.get(i))))
                .toList();
        shared.performAll(threads.get(0), seen.get(0));
        started.forEach(SimThread::join);
        throw sim.exit(seen.stream().map(Cell::get).toList() + " "
                + shared.variables.stream().map(Atomic::get).toList());
    }

    private static final class Shared {
        private final Sim sim;
        private final List<Atomic> variables;
        private final List<Mutex> locks;
        private final Condition condition;
        private final Channel<Integer> queue;
        private final long block;

        Shared(Sim sim) {
            this.sim = sim;
            variables = List.of(sim.atomic("x", 0), sim.atomic("y", 0));
            locks = List.of(sim.mutex("a"), sim.mutex("b"));
            condition = sim.condition("condition");
            queue = sim.channel();
            block = sim.heap().calloc(8, "block");
            sim.allowFault("fault", 1);
        }

        void performAll(List<Operation> operations, Cell seen) {
            for (Operation operation : operations) {
                long result = perform(operation.verb(), operation.index());
                seen.set(seen.get() * 10 + result);
            }
        }

        private long perform(Verb verb, int i) {
            Atomic variable = variables.get(i);
            return switch (verb) {
                case READ -> variable.get();
                case WRITE -> variable.addAndGet(1);
                case LOCKED_ADD -> locked(i, () -> variable.addAndGet(2));
                case NEST_LOCKS -> locked(i, () -> locked(1 - i, () -> 0));
                case TRY_LOCK -> locks.get(i).tryLock() ? then(locks.get(i)::unlock, 1) : 0;
                case USE_BLOCK -> sim.heap().add(block, VALUE, 1);
                case LOCKED_USE -> locked(i, () -> sim.heap().add(block, VALUE, 1));
                case FREE_BLOCK -> locked(i, () -> then(() -> sim.heap().free(block), 0));
                case POLL -> poll(sim.pollingLoop(), variable::get);
                case LOCKED_POLL -> poll(sim.loop(), () -> locked(0, variable::get));
                case WAIT -> locked(0, () -> i == 0 ? then(() -> condition.await(locks.get(0)), 0) : timedWait());
                case SIGNAL -> then(i == 0 ? condition::signal : condition::broadcast, 0);
                case POST -> then(() -> sim.post(() -> "event", () -> queue.add((int) variable.addAndGet(3))), 0);
                case FAULT -> then(() -> sim.postFault("reset", () -> variable.set(variable.get() == 0 ? 7 : 0)), 0);
                case FAULT_POINT ->
                    then(sim::preempt, 0) + (sim.faultPoint("fault", "here") ? variable.addAndGet(1) : 0);
                case TAKE -> then(sim::preempt, 0) + Objects.requireNonNullElse(queue.poll(), 0);
                case SLEEP -> then(() -> sim.sleep(i == 0 ? Duration.ofMillis(1) : Duration.ofSeconds(1)), 0);
                case CHOOSE ->
                    sim.choose("which", 2) == 0
                            ? variable.get()
                            : variables.get(1 - i).addAndGet(1);
            };
        }

        private long timedWait() {
            return condition.await(locks.get(0), Duration.ofSeconds(1)) ? 1 : 0;
        }

        private static long poll(Loop loop, LongSupplier read) {
            long value;
            do {
                loop.lap();
                value = read.getAsLong();
            } while (value == 0);
            return value;
        }

        private long locked(int i, LongSupplier body) {
            locks.get(i).lock();
            return then(locks.get(i)::unlock, body.getAsLong());
        }

        private static long then(Runnable action, long result) {
            action.run();
            return result;
        }
    }
}
