package epsim.explore.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Stopwatch;
import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.replay.Replays;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Deadline;
import epsim.explore.internal.workers.Progress;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sweep as a library, on bare programs. */
class SweepsTest {
    private static final Options ASAN = Options.defaults().withMemory(Options.Memory.ASAN);
    private static final Struct ITEM = Struct.named("item");
    private static final Field ENTRY = ITEM.listNode("entry");

    private static final Target NOISY = Target.of(
            "noisy",
            sim -> {
                for (int choice = 0; choice < 20; choice++) {
                    sim.choose("noise", 4);
                }
                sim.check(sim.choose("bug", 2) == 0, "no bug");
            },
            ASAN);

    @Test
    void crashesAfterTheSameBrokenInvariantAreOneCause() {
        ScenarioResult result = sweep(sim -> {
            unlinkTwice(sim);
            crash(sim);
        });

        assertThat(result.causes()).singleElement().satisfies(cause -> {
            assertThat(cause.findings()).hasSize(2);
            assertThat(cause.brokenInvariant()).isPresent();
        });
    }

    @Test
    void aFailureThatIsNoCrashIsNotJoinedByDamage() {
        ScenarioResult result = sweep(sim -> {
            unlinkTwice(sim);
            sim.check(sim.choose("check", 2) == 0, "something else");
            crash(sim);
        });

        assertThat(result.causes()).extracting(cause -> cause.findings().size()).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void theSameFailuresWithNoDamageBeforeThemAreTwoCauses() {
        assertThat(sweep(SweepsTest::crash).causes()).hasSize(2);
    }

    @Test
    void aSavedFailureIsShrunkAndReplays(@TempDir Path folder) {
        CountedFinding found = new Explainer(Workers.of(1), Archive.in(folder))
                .sweep(NOISY, Budget.of(20))
                .findings()
                .get(0);
        Path file = found.replayFile().orElseThrow();
        SavedFailure saved = SavedFailure.read(file, Providers.of());

        assertThat(saved.schedule().choices())
                .containsOnly(new Schedule.Choice.Value("noise", 0), new Schedule.Choice.Value("bug", 1));
        assertThat(file).content().contains("{\"choose\": \"noise\", \"option\": 0, \"times\": 20}");
        assertThat(new Replays(Workers.of(1), Archive.none())
                        .saved(NOISY, saved, file)
                        .status())
                .isEqualTo(Status.UNEXPECTED);
    }

    @Test
    void afterAnInterruptionFailuresAreSavedAsTheyAre(@TempDir Path folder) {
        SweepCounts sweep = Sweeps.count(Workers.of(1), NOISY, Budget.of(20));
        Workers interrupted = interruptedWhen(1, () -> true);

        CountedFinding found = new Explainer(interrupted, Archive.in(folder))
                .explain(NOISY, sweep)
                .findings()
                .get(0);

        assertThat(SavedFailure.read(found.replayFile().orElseThrow(), Providers.of())
                        .schedule())
                .isEqualTo(NOISY.newRunner().trace(found.seed().orElseThrow()).schedule());
    }

    @Test
    void aFailureThatDoesNotReplayIsAFault() {
        AtomicInteger runs = new AtomicInteger();

        assertThatThrownBy(() -> sweep(sim -> sim.check(runs.incrementAndGet() > 30, "after the sweep")))
                .isInstanceOf(SimulationFault.class)
                .hasMessageContaining("did not give it again");
    }

    @Test
    void anInterruptedSweepHasRunExactlyTheSeedsBeforeItsNext() {
        AtomicInteger runs = new AtomicInteger();
        Target target = Target.of(
                "coin",
                sim -> {
                    runs.incrementAndGet();
                    crash(sim);
                },
                ASAN);
        Workers impatient = interruptedWhen(3, () -> runs.get() > 10);

        SweepCounts cut = Sweeps.count(impatient, target, Budget.of(Budget.LIMIT));
        SweepCounts whole = Sweeps.count(Workers.of(1), target, Budget.of(cut.nextSeed() - 1));

        assertThat(cut.ending()).isEqualTo(Search.Ending.INTERRUPTED);
        assertThat(TallyJson.write(cut.tally()).toJson())
                .isEqualTo(TallyJson.write(whole.tally()).toJson());
    }

    /** Their clock stands still, so the grace after an interruption never ends. */
    private static Workers interruptedWhen(int jobs, BooleanSupplier interrupted) {
        return new Workers(
                jobs,
                interrupted,
                Progress.NONE,
                Workers.DEFAULT_PATIENCE,
                Deadline.after(Stopwatch.createUnstarted(), Optional.empty()));
    }

    private static ScenarioResult sweep(Program program) {
        return new Explainer(Workers.of(2), Archive.none()).sweep(Target.of("program", program, ASAN), Budget.of(30));
    }

    private static void unlinkTwice(Sim sim) {
        Lists lists = sim.heap().lists();
        long owner = sim.heap().global(ITEM.size(), "owner");
        long item = sim.heap().global(ITEM.size(), "item");
        lists.initHead(owner, ENTRY);
        lists.insertTail(item, ENTRY, owner);
        lists.remove(item, ENTRY);
        lists.remove(item, ENTRY);
    }

    private static void crash(Sim sim) {
        sim.heap().fill(sim.choose("way", 2) == 0 ? 0 : sim.heap().malloc(8, "block") + 8, 8, 1);
    }
}
