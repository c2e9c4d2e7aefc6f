package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reduced search makes exactly one complete run for each class of equivalent orders. */
class KnownCountsTest {
    private static final Prover.Scope ORDERS = new Prover.Scope(Reduction.ORDERS, OptionalInt.empty());

    private static long completeRuns(Program program) throws Exception {
        Prover prover = new Prover(program, Sweeps.ASAN, ORDERS, (outcome, schedule) -> outcome.isClean());
        ExecutorService cores = Executors.newFixedThreadPool(2);
        for (Future<Prover.Summary> share :
                cores.invokeAll(Collections.<Callable<Prover.Summary>>nCopies(2, prover::exploreAll))) {
            share.get();
        }
        cores.shutdown();
        assertThat(prover.summary().exhausted()).isTrue();
        return prover.summary().complete();
    }

    /** Each reader comes before or after the write: 2^N. */
    @ParameterizedTest
    @CsvSource({"1, 2", "3, 8", "10, 1024"})
    void oneWriterAndManyReaders(int readers, long expected) throws Exception {
        Program program = sim -> {
            Atomic x = sim.atomic("x", 0);
            sim.spawn("writer", () -> x.set(1));
            IntStream.range(0, readers).forEach(i -> sim.spawn("reader" + i, x::get));
        };
        assertThat(completeRuns(program)).isEqualTo(expected);
    }

    /** N! orders of the writes, and the k-th writer read one of k values: (N!)^2. */
    @ParameterizedTest
    @CsvSource({"2, 4", "3, 36", "4, 576"})
    void eachThreadReadsAndThenWrites(int threads, long expected) throws Exception {
        Program program = sim -> {
            Atomic x = sim.atomic("x", 0);
            IntStream.range(0, threads).forEach(i -> sim.spawn("thread" + i, () -> x.set(x.get() + 1)));
        };
        assertThat(completeRuns(program)).isEqualTo(expected);
    }

    /** The ways to merge two rows of five critical sections: 10 choose 5. */
    @Test
    void twoThreadsTakeOneLockFiveTimes() throws Exception {
        Program program = sim -> {
            Mutex lock = sim.mutex("lock");
            Runnable fiveTimes = () -> IntStream.range(0, 5).forEach(i -> {
                lock.lock();
                lock.unlock();
            });
            sim.spawn("one", fiveTimes);
            sim.spawn("other", fiveTimes);
        };
        assertThat(completeRuns(program)).isEqualTo(252);
    }

    /** The benchmark of Abdulla, Aronis, Jonsson and Sagonas, which has (N + 3) * 2^(N - 2) classes. */
    @ParameterizedTest
    @CsvSource({"5, 64", "10, 3328"})
    void lastZero(int n, long expected) throws Exception {
        Program program = sim -> {
            List<Atomic> a = IntStream.rangeClosed(0, n)
                    .mapToObj(i -> sim.atomic("a" + i, 0))
                    .toList();
            sim.spawn("seeker", () -> {
                int i = n;
                while (a.get(i).get() != 0) {
                    i--;
                }
            });
            IntStream.rangeClosed(1, n)
                    .forEach(j -> sim.spawn(
                            "writer" + j, () -> a.get(j).set(a.get(j - 1).get() + 1)));
        };
        assertThat(completeRuns(program)).isEqualTo(expected);
    }

    /** Five packets that all add to one counter have 5! orders, and one if they are interchangeable. */
    @Test
    void symmetricEventsCountOnce() throws Exception {
        assertThat(completeRuns(packets(false))).isEqualTo(120);
        assertThat(completeRuns(packets(true))).isEqualTo(1);
    }

    private static Program packets(boolean symmetric) {
        return sim -> {
            Cell received = sim.cell(0);
            IntStream.range(0, 5)
                    .forEach(
                            i -> sim.postSymmetric(symmetric ? "op" : "op" + i, () -> "packet", () -> received.add(1)));
        };
    }
}
