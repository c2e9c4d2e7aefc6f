package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.internal.Runner;
import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ReductionTest {
    /** Programs with more unreduced runs are left out, which keeps the property quick on platform threads too. */
    private static final int MOST_RUNS = 1000;

    private static String describe(Outcome outcome) {
        return outcome.exitReason().orElse("")
                + outcome.findings().stream()
                        .map(finding -> finding.kind() + " in " + finding.thread())
                        .toList();
    }

    private static Optional<Set<String>> outcomes(Program program, Prover.Scope scope) {
        List<String> seen = new ArrayList<>();
        Prover prover = new Prover(
                program,
                Sweeps.ASAN,
                scope,
                (outcome, schedule) -> seen.add(describe(outcome)) && seen.size() < MOST_RUNS);
        return prover.exploreAll().exhausted() ? Optional.of(new TreeSet<>(seen)) : Optional.empty();
    }

    private static Optional<Set<String>> outcomes(Program program, Reduction reduction) {
        return outcomes(program, new Prover.Scope(reduction, OptionalInt.empty()));
    }

    @Provide
    Arbitrary<SmallProgram> programs() {
        return SmallProgram.arbitrary();
    }

    @Property(seed = "1", tries = 60)
    void reducedSearchesReachExactlyTheOutcomesOfTheUnreducedOne(@ForAll("programs") SmallProgram program) {
        Optional<Set<String>> all = outcomes(program, Reduction.NONE);
        Assume.that(all.isPresent());
        assertThat(outcomes(program, Reduction.ORDERS)).isEqualTo(all);
        assertThat(outcomes(program, Reduction.ORDERS_AND_STATES)).isEqualTo(all);
        assertThat(outcomes(program, Reduction.ORDERS_THEN_STATES)).isEqualTo(all);
    }

    /** Random search switches at every access, so this checks that the prover finds all the places that matter. */
    @Property(seed = "2", tries = 40)
    void randomSearchFindsNothingThatTheProverMisses(@ForAll("programs") SmallProgram program) {
        Set<String> proved = outcomes(program, Prover.Scope.EVERYTHING).orElseThrow();
        assertThat(Sweeps.outcomes(program, Sweeps.ASAN.withSwitching(Options.Switching.ACCESSES), 30))
                .extracting(ReductionTest::describe)
                .isSubsetOf(proved);
    }

    private static final Program LOST_UPDATE = sim -> {
        Atomic x = sim.atomic("x", 0);
        SimThread other = sim.spawn("other", () -> x.set(x.get() + 1));
        x.set(x.get() + 1);
        other.join();
        sim.check(x.get() == 2, "x == 2");
    };

    @Test
    void aLostUpdateNeedsOnePreemption() {
        assertThat(outcomes(LOST_UPDATE, new Prover.Scope(Reduction.ORDERS_AND_STATES, OptionalInt.of(0))))
                .contains(Set.of("[]"));
        assertThat(outcomes(LOST_UPDATE, new Prover.Scope(Reduction.ORDERS_AND_STATES, OptionalInt.of(1))))
                .contains(Set.of("[]", "[ASSERTION in main]"));
    }

    @Test
    void aCounterexampleReplays() {
        List<Schedule> failing = new ArrayList<>();
        Prover.Summary summary = new Prover(
                        LOST_UPDATE,
                        Options.defaults(),
                        Prover.Scope.EVERYTHING,
                        (outcome, schedule) -> outcome.isClean() || !failing.add(schedule.get()))
                .exploreAll();
        assertThat(summary.exhausted()).isFalse();
        assertThat(new Runner(LOST_UPDATE, Options.defaults()).replay(failing.get(0)))
                .isInstanceOfSatisfying(
                        Replay.Followed.class,
                        followed ->
                                assertThat(followed.trace().outcome().isClean()).isFalse());
    }
}
