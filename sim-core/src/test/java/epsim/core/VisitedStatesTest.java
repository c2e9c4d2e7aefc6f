package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Stopping at a visited state hides no race, although the state says nothing about which accesses are ordered. */
class VisitedStatesTest {
    private static final Field VALUE = Struct.named("block").field("value");

    /** No write changes the block's value, so runs with and without a race come to the same states. */
    enum Move {
        PASS_LOCK,
        PASS_OTHER_LOCK,
        WRITE,
        LOCKED_WRITE,
        READ,
        SET_FLAG_AND_WRITE,
        READ_IF_FLAG
    }

    private static Program of(List<List<Move>> threads) {
        return sim -> {
            long block = sim.heap().global(8, "block");
            Mutex lock = sim.mutex("lock");
            Mutex other = sim.mutex("other");
            Atomic flag = sim.atomic("flag", 0);
            Runnable write = () -> sim.heap().write(block, VALUE, 0);
            Runnable read = () -> sim.check(sim.heap().read(block, VALUE) == 0, "the value stays");
            threads.forEach(moves -> sim.spawn(
                    "thread",
                    () -> moves.forEach(move -> {
                        switch (move) {
                            case PASS_LOCK -> holding(lock, () -> {});
                            case PASS_OTHER_LOCK -> holding(other, () -> {});
                            case WRITE -> write.run();
                            case LOCKED_WRITE -> holding(lock, write);
                            case READ -> read.run();
                            case SET_FLAG_AND_WRITE -> {
                                flag.set(1);
                                write.run();
                            }
                            case READ_IF_FLAG -> {
                                if (flag.get() == 1) {
                                    read.run();
                                }
                            }
                        }
                    })));
        };
    }

    private static void holding(Mutex lock, Runnable body) {
        lock.lock();
        body.run();
        lock.unlock();
    }

    private static Prover.Summary prove(Program program, Reduction reduction) {
        return new Prover(
                        program, Sweeps.ASAN, new Prover.Scope(reduction, OptionalInt.empty()), (outcome, run) -> true)
                .exploreAll();
    }

    private static boolean reportsARace(Program program) {
        List<Finding> findings = new ArrayList<>();
        new Prover(
                        program,
                        Sweeps.ASAN.withRaces(true),
                        new Prover.Scope(Reduction.ORDERS_AND_STATES, OptionalInt.empty()),
                        (outcome, run) -> !findings.addAll(outcome.findings()))
                .exploreAll();
        return findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.DATA_RACE);
    }

    /** Locks are common and accesses rare, so that most orders hide the race. */
    @Provide
    Arbitrary<List<List<Move>>> threads() {
        return Arbitraries.oneOf(Arbitraries.just(Move.PASS_LOCK), Arbitraries.of(Move.class))
                .list()
                .ofMinSize(2)
                .ofMaxSize(5)
                .list()
                .ofMinSize(2)
                .ofMaxSize(3)
                .filter(threads -> threads.stream().mapToInt(List::size).sum() <= 9);
    }

    @Property(seed = "1", tries = 200)
    void aSearchFindsTheSameRacesWithAndWithoutThem(@ForAll("threads") List<List<Move>> threads) {
        List<String> racing = prove(of(threads), Reduction.ORDERS).racingFields();

        assertThat(prove(of(threads), Reduction.ORDERS_AND_STATES).racingFields())
                .isEqualTo(racing);
        assertThat(reportsARace(of(threads))).isEqualTo(!racing.isEmpty());
    }

    @Test
    void threadsWithDataOfTheirOwnStillComeToVisitedStates() {
        Program program = sim -> {
            Mutex lock = sim.mutex("lock");
            Runnable work = () -> {
                long own = sim.heap().global(8, "own");
                IntStream.range(0, 6).forEach(round -> {
                    sim.heap().write(own, VALUE, round);
                    holding(lock, () -> {});
                });
            };
            sim.spawn("one", work);
            sim.spawn("other", work);
        };
        Prover.Summary summary = prove(program, Reduction.ORDERS_AND_STATES);

        assertThat(summary.racingFields()).isEmpty();
        // There are 924 orders of the critical sections, and 49 states between them.
        assertThat(summary.complete() + summary.covered()).isLessThan(200);
    }
}
