package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The exhaustive search lets a thread go from one lock to the next without a switch. That must hide no deadlock. */
class HeldLocksTest {
    enum Inside {
        NOTHING,
        JOIN_THE_FIRST,
        AWAIT_FLAG,
        SET_FLAG
    }

    /** Takes locks in this order, does one thing, and releases them. */
    record Section(List<Integer> locks, Inside inside) {}

    /** The last thread is the main one, and spawns the others inside its first section if {@code spawnsInside}. */
    record Threads(List<List<Section>> sections, boolean spawnsInside) implements Program {
        @Override
        public void run(Sim sim) {
            List<Mutex> locks = List.of(sim.mutex("a"), sim.mutex("b"), sim.mutex("c"));
            Atomic flag = sim.atomic("flag", 0);
            List<Section> own = sections.get(sections.size() - 1);
            List<Integer> outer = spawnsInside ? own.get(0).locks() : List.of();
            outer.forEach(lock -> locks.get(lock).lock());
            List<SimThread> threads = new ArrayList<>();
            for (List<Section> others : sections.subList(0, sections.size() - 1)) {
                List<SimThread> earlier = List.copyOf(threads);
                threads.add(
                        sim.spawn("thread", () -> others.forEach(each -> perform(sim, each, locks, flag, earlier))));
            }
            if (spawnsInside) {
                perform(sim, new Section(List.of(), own.get(0).inside()), locks, flag, threads);
                outer.forEach(lock -> locks.get(lock).unlock());
            }
            own.stream().skip(spawnsInside ? 1 : 0).forEach(each -> perform(sim, each, locks, flag, threads));
        }

        private static void perform(Sim sim, Section section, List<Mutex> locks, Atomic flag, List<SimThread> earlier) {
            section.locks().forEach(lock -> locks.get(lock).lock());
            switch (section.inside()) {
                case NOTHING -> {}
                case JOIN_THE_FIRST -> earlier.stream().limit(1).forEach(SimThread::join);
                case AWAIT_FLAG -> sim.await("the flag", () -> flag.get() == 1);
                case SET_FLAG -> flag.set(1);
            }
            section.locks().forEach(lock -> locks.get(lock).unlock());
        }
    }

    private static boolean fails(Program program, Reduction reduction, OptionalInt maxPreemptions) {
        Set<Finding.Kind> kinds = new TreeSet<>();
        new Prover(program, Sweeps.ASAN, new Prover.Scope(reduction, maxPreemptions), (outcome, schedule) -> {
                    outcome.findings().forEach(finding -> kinds.add(finding.kind()));
                    return kinds.isEmpty();
                })
                .exploreAll();
        return !kinds.isEmpty();
    }

    private static boolean fails(Program program) {
        return fails(program, Reduction.ORDERS, OptionalInt.empty());
    }

    @Provide
    Arbitrary<Threads> programs() {
        Arbitrary<Section> section = Combinators.combine(
                        Arbitraries.of(0, 1, 2).list().uniqueElements().ofMaxSize(3),
                        Arbitraries.oneOf(Arbitraries.just(Inside.NOTHING), Arbitraries.of(Inside.class)))
                .as(Section::new);
        return Combinators.combine(
                        section.list()
                                .ofMinSize(1)
                                .ofMaxSize(2)
                                .list()
                                .ofMinSize(2)
                                .ofMaxSize(4),
                        Arbitraries.of(false, true))
                .as(Threads::new)
                .filter(threads ->
                        threads.sections().stream().mapToInt(List::size).sum() <= 5);
    }

    @Property(seed = "1", tries = 150)
    void whatASweepFindsTheSearchFinds(@ForAll("programs") Threads program) {
        boolean fails = fails(program);

        assertThat(fails(program, Reduction.ORDERS_AND_STATES, OptionalInt.empty()))
                .isEqualTo(fails);
        if (!fails) {
            assertThat(Sweeps.outcomes(program, Sweeps.ASAN, 100)).allMatch(Outcome::isClean);
        }
    }

    private static Section holding(Inside inside, Integer... locks) {
        return new Section(List.of(locks), inside);
    }

    @Test
    void aThreadJoinsAnotherThatNeedsItsLock() {
        List<List<Section>> sections = List.of(
                List.of(holding(Inside.NOTHING, 0)),
                List.of(holding(Inside.JOIN_THE_FIRST, 0)),
                List.of(holding(Inside.NOTHING)));

        assertThat(fails(new Threads(sections, false))).isTrue();
    }

    /** The search sorts a step's locks, so either of the two may come first. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aThreadTakesOneLockEarlyAndWaitsForAnother(int early) {
        int late = 1 - early;
        List<List<Section>> sections = List.of(
                List.of(holding(Inside.NOTHING, early)),
                List.of(holding(Inside.NOTHING, early, late)),
                List.of(holding(Inside.JOIN_THE_FIRST, late)));

        assertThat(fails(new Threads(sections, true))).isTrue();
    }

    @Test
    void onePreemptionInsideACriticalSectionGivesASecondSwitchForNothing() {
        Program program = sim -> {
            Mutex lock = sim.mutex("lock");
            Atomic inside = sim.atomic("inside", 0);
            Runnable pass = () -> {
                inside.addAndGet(1);
                lock.lock();
                lock.unlock();
                inside.addAndGet(-1);
            };
            sim.spawn("other", pass);
            sim.spawn("watcher", () -> sim.check(inside.get() < 2, "not both are inside"));
            pass.run();
        };

        assertThat(fails(program, Reduction.ORDERS_AND_STATES, OptionalInt.of(0)))
                .isFalse();
        assertThat(fails(program, Reduction.ORDERS_AND_STATES, OptionalInt.of(1)))
                .isTrue();
    }
}
