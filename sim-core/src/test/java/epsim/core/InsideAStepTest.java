package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.Runner;
import epsim.core.internal.prove.Prover;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each program here fails only if something happens between two accesses, with no lock or call in between. */
class InsideAStepTest {
    private static final Field VALUE = Struct.named("block").field("value");

    /** Who disturbs the main thread. */
    enum Other {
        DEVICE,
        TIMER,
        FAULT,
        THREAD;

        void start(Sim sim, Runnable action) {
            switch (this) {
                case DEVICE -> sim.post(() -> "event", action);
                case TIMER -> sim.after(Duration.ofMillis(1), () -> "timer", action);
                case FAULT -> sim.postFault("fault", action);
                case THREAD -> sim.spawn("other", action);
            }
        }
    }

    private static Program withBlock(BiConsumer<Sim, Long> body) {
        return sim -> body.accept(sim, sim.heap().global(8, "block"));
    }

    private static void assertFails(Program program) {
        List<Schedule> failing = new ArrayList<>();
        new Prover(
                        program,
                        Sweeps.ASAN,
                        Prover.Scope.EVERYTHING,
                        (outcome, schedule) -> outcome.isClean() || !failing.add(schedule.get()))
                .exploreAll();

        assertThat(failing).hasSize(1);
        assertThat(new Runner(program, Sweeps.ASAN).replay(failing.get(0)))
                .isInstanceOfSatisfying(
                        Replay.Followed.class,
                        run -> assertThat(run.trace().outcome().findings()).isNotEmpty());
        assertThat(Sweeps.outcomes(program, Sweeps.ASAN.withSwitching(Options.Switching.ACCESSES), 200))
                .anyMatch(outcome -> !outcome.isClean());
    }

    @ParameterizedTest
    @EnumSource
    void aCellChangesBetweenTwoReads(Other other) {
        assertFails(withBlock((sim, block) -> {
            Cell cell = sim.cell(0);
            other.start(sim, () -> cell.set(1));
            sim.preempt();
            long first = cell.get();
            sim.heap().write(block, VALUE, 1);
            sim.check(cell.get() == first, "the cell is as it was");
        }));
    }

    @ParameterizedTest
    @EnumSource
    void aFieldChangesBetweenTwoReads(Other other) {
        assertFails(withBlock((sim, block) -> {
            other.start(sim, () -> sim.heap().write(block, VALUE, 1));
            sim.preempt();
            long first = sim.heap().read(block, VALUE);
            sim.check(first == sim.heap().read(block, VALUE), "the field is as it was");
        }));
    }

    @ParameterizedTest
    @EnumSource
    void theAnswerComesBeforeTheStepThatAskedHasEnded(Other other) {
        assertFails(withBlock((sim, block) -> {
            Channel<String> answers = sim.channel();
            other.start(sim, () -> answers.add("done"));
            sim.heap().write(block, VALUE, 1);
            sim.check(answers.isEmpty(), "nothing has come yet");
        }));
    }

    @ParameterizedTest
    @EnumSource
    void aWriteIsSeenBeforeItsThreadExits(Other other) {
        assertFails(withBlock((sim, block) -> {
            Cell cell = sim.cell(0);
            other.start(sim, () -> sim.check(cell.get() == 0, "the cell is clear"));
            sim.preempt();
            cell.set(1);
            sim.heap().write(block, VALUE, 1);
            throw sim.exit("done");
        }));
    }

    /** The exit touches nothing, and still does not commute with what it cuts off. */
    @ParameterizedTest
    @EnumSource
    void anotherFailsJustBeforeAnExit(Other other) {
        assertFails(sim -> {
            other.start(sim, () -> sim.check(false, "it never runs"));
            sim.preempt();
            throw sim.exit("done");
        });
    }

    @ParameterizedTest
    @EnumSource
    void aWordIsWrittenBetweenItsClearingAndARead(Other other) {
        for (int bytes : List.of(4, 8)) {
            Field half = new Field("block", "half", 0, 4);
            assertFails(withBlock((sim, block) -> {
                other.start(sim, () -> sim.heap().write(block, half, 1));
                sim.preempt();
                sim.heap().fill(block, bytes, 0);
                sim.check(sim.heap().read(block, half) == 0, "it is clear");
            }));
        }
    }

    @Test
    void aSlotComesBackBetweenTwoTakesFromAnEmptyPool() {
        assertFails(withBlock((sim, block) -> {
            Pool pool = sim.heap().pool("pool", 8);
            pool.addRegion(block, 1);
            long slot = pool.take();
            sim.spawn("other", () -> pool.release(slot));
            sim.preempt();
            long first = pool.take();
            sim.check(pool.take() == 0 || first != 0, "it stays empty");
        }));
    }

    @Test
    void aLockIsFreedBeforeItsHolderReleasesIt() {
        assertFails(sim -> {
            long block = sim.heap().calloc(8, "block");
            Mutex lock = sim.mutex("lock", block);
            Atomic users = sim.atomic("users", 1);
            sim.spawn("closer", () -> {
                sim.await("no users", () -> users.get() == 0);
                sim.heap().free(block);
            });
            lock.lock();
            users.set(0);
            lock.unlock();
        });
    }

    @Test
    void aStepThatOthersCanNoticeOnlyOnceStaysInOnePiece() {
        Program program = withBlock((sim, block) -> {
            Cell shared = sim.cell(0);
            Cell own = sim.cell(0);
            sim.post(() -> "event", () -> shared.set(1));
            sim.preempt();
            own.set(shared.get());
            sim.heap().write(block, VALUE, 1);
            own.add(1);
        });
        Prover.Summary summary =
                new Prover(program, Sweeps.ASAN, Prover.Scope.EVERYTHING, (outcome, schedule) -> true).exploreAll();

        // The event comes before the read or after it.
        assertThat(summary.complete()).isEqualTo(2);
    }
}
