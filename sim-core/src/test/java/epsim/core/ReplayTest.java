package epsim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.internal.Runner;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
    private static final Field VALUE = Struct.named("endpoint").field("value");

    /** A close that frees without the lock, among noise that has nothing to do with it. */
    private static Program closeAgainstPoll(String poller) {
        return sim -> {
            long endpoint = sim.heap().calloc(1 << 18, "endpoint");
            Atomic open = sim.atomic("open", 1);
            Atomic noise = sim.atomic("noise", 0);
            sim.postFault("cable pulled", () -> noise.set(0));
            sim.spawn("noisy", () -> IntStream.range(0, 10).forEach(i -> noise.addAndGet(sim.choose("amount", 3))));
            sim.spawn(poller, () -> {
                for (int i = 0; i < 3 && open.get() == 1; i++) {
                    sim.post(() -> "interrupt", () -> noise.addAndGet(1));
                    sim.preempt();
                    sim.heap().add(endpoint, VALUE, 1);
                }
            });
            open.set(0);
            sim.note(() -> "closes at " + sim.heap().read(endpoint, VALUE));
            sim.heap().free(endpoint);
        };
    }

    private static final Program PROGRAM = closeAgainstPoll("poller");

    private static long failingSeed(Runner runner) {
        return LongStream.range(0, 1000)
                .filter(seed -> !runner.run(seed).isClean())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSeedGivesOneTraceOnBothBackEndsWhateverRanBefore() {
        Runner platform = new Runner(PROGRAM, Options.defaults().withThreads(Options.Threads.PLATFORM));
        for (long seed = 0; seed < 60; seed++) {
            assertThat(platform.trace(seed)).isEqualTo(new Runner(PROGRAM, Options.defaults()).trace(seed));
        }
    }

    /** The number was taken on JDK 17 and on JDK 25. It changes with the search strategies, and only with them. */
    @Test
    void seedsMeanTheSameOnEveryJdk() {
        Runner runner = new Runner(PROGRAM, Options.defaults());
        assertThat(LongStream.range(0, 200)
                        .map(seed -> runner.run(seed).scheduleHash())
                        .sum())
                .isEqualTo(-746794681463938481L);
    }

    @Test
    void tracingAndRaceDetectionLeaveTheScheduleAlone() {
        Runner runner = new Runner(PROGRAM, Options.defaults());
        Runner racing = new Runner(PROGRAM, Options.defaults().withRaces(true));
        for (long seed = 0; seed < 60; seed++) {
            assertThat(racing.trace(seed).outcome().scheduleHash())
                    .isEqualTo(runner.run(seed).scheduleHash());
        }
    }

    @Test
    void aScheduleReplaysToTheSameTrace() {
        Runner runner = new Runner(PROGRAM, Options.defaults());
        Trace trace = runner.trace(failingSeed(runner));
        assertThat(runner.replay(trace.schedule())).isEqualTo(new Replay.Followed(trace));
    }

    @Test
    void aChangedProgramDivergesAtANamedChoice() {
        Runner runner = new Runner(PROGRAM, Options.defaults());
        Schedule schedule = runner.schedule(failingSeed(runner));
        assertThat(new Runner(closeAgainstPoll("reader"), Options.defaults()).replay(schedule))
                .isInstanceOfSatisfying(Replay.Diverged.class, diverged -> {
                    assertThat(diverged.choice())
                            .isEqualTo(schedule.choices().indexOf(new Schedule.Choice.Step("poller")) + 1);
                    assertThat(diverged.found()).contains("reader");
                });
    }

    @Test
    void shrinkingLeavesOnlyTheSwitchesThatTheFailureNeeds() {
        Runner runner = new Runner(PROGRAM, Sweeps.ASAN);
        Trace shrunk = runner.shrink(runner.schedule(failingSeed(runner)), outcome -> !outcome.isClean(), 500)
                .orElseThrow();
        assertThat(shrunk.outcome().findings()).extracting(Finding::kind).containsExactly(Finding.Kind.USE_AFTER_FREE);
        // From main to the poller before the close, and back before the poller's access.
        assertThat(shrunk.entries())
                .filteredOn(entry -> entry.action() instanceof TraceAction.Preempted)
                .hasSize(2);
        assertThat(shrunk.entries()).noneMatch(entry -> entry.action() instanceof TraceAction.Fault);
    }

    @ParameterizedTest
    @EnumSource
    void anExceptionIsNoFindingAndNamesItsSeed(Options.Threads threads) {
        Program broken = sim -> sim.spawn(
                        "broken",
                        () -> sim.post(() -> "event", () -> sim.mutex("lock").lock()))
                .join();
        assertThatThrownBy(() -> new Simulator(broken, Options.defaults().withThreads(threads)).run(4711))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("seed 4711")
                .hasCauseInstanceOf(IllegalStateException.class);
    }
}
