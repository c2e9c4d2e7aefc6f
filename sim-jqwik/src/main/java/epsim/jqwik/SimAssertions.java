package epsim.jqwik;

import epsim.core.Options;
import epsim.core.Program;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.prove.Proofs;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Verdict;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Assertions for JUnit tests and jqwik properties. Each failure is shrunk, and its message has the story and a way to
 * replay it.
 *
 * <p>Three system properties steer them: {@code epsim.seed} is the first seed, {@code epsim.depth} multiplies the
 * number of runs, and {@code epsim.out} is the folder for saved failures, by default {@code epsim-out}.
 */
public final class SimAssertions {
    private static final long PROGRAM_SEEDS = 2_000;

    private SimAssertions() {}

    /** Asserts that 2,000 runs of a program of your own have no finding, and that none hits the step limit. */
    public static void assertClean(Program program) {
        assertClean(program, Options.defaults());
    }

    /** As {@link #assertClean(Program)}, with runs made in this way. */
    public static void assertClean(Program program, Options options) {
        Target target = Target.of("the program", program, options);
        Optional<SeedLoop.Hit> hit = Sweeps.firstHit(
                SystemProperties.workers(),
                target,
                SystemProperties.budget(PROGRAM_SEEDS),
                outcome -> !outcome.isClean());
        if (hit.isPresent()) {
            long seed = hit.get().seed();
            String report = SystemProperties.workers()
                    .call("seed " + seed, target, runner -> new ProgramRun(runner, seed).report());
            throw new AssertionError(report + "\nOr run this test again with -D" + SystemProperties.SEED + "=" + seed);
        }
    }

    /** Asserts that an execution has no finding and did not hit the step limit. */
    public static void assertClean(Execution execution) {
        if (!execution.outcome().isClean()) {
            throw execution.failure();
        }
    }

    /**
     * As {@link #assertClean(Execution)}, but lets known bugs pass: those that a fix in the provider's catalogue removes.
     * It also makes the run with all those fixes on, where no failure passes.
     */
    public static void assertCatalogued(Execution execution) {
        if (execution.outcome().hitStepLimit() || !execution.run.isCatalogued()) {
            throw execution.failure();
        }
    }

    /** Asserts that {@code epsim run} would pass a scenario file, a folder of them or a bundled scenario. */
    public static void assertScenarioPasses(String pathOrName) {
        for (ScenarioTarget target : scenarios(pathOrName)) {
            Archive archive = SystemProperties.archive();
            ScenarioResult result = new Explainer(SystemProperties.workers(), archive)
                    .sweep(target, SystemProperties.budget(target.seeds()));
            if (!result.passed()) {
                throw failure(result, archive);
            }
        }
    }

    /**
     * Asserts that no ordering of a program of your own has a finding, as {@code epsim prove} would. It has no limit on
     * time, so keep the program small. A search in which a run hits the step limit proves nothing, and fails.
     */
    public static void assertProved(Program program) {
        assertProved(program, Options.defaults());
    }

    /** As {@link #assertProved(Program)}, with runs made in this way. */
    public static void assertProved(Program program, Options options) {
        prove(Target.of("the program", program, options));
    }

    /** As {@link #assertProved(Program)}, for a scenario file, a folder of them or a bundled scenario. */
    public static void assertScenarioProved(String pathOrName) {
        scenarios(pathOrName).forEach(SimAssertions::prove);
    }

    private static List<ScenarioTarget> scenarios(String pathOrName) {
        Providers providers = Providers.load();
        return new ScenarioFinder(providers).all(List.of(pathOrName), recipe -> new ScenarioTarget(recipe, providers));
    }

    private static void prove(Target target) {
        Archive archive = SystemProperties.archive();
        ScenarioResult result = new Proofs(SystemProperties.workers(), archive).prove(target, OptionalInt.empty());
        if (result.verdict() != Verdict.PROVED) {
            throw failure(result, archive);
        }
    }

    /** Causes that were not expected come first, so the story is of one of those if there is any. */
    private static AssertionError failure(ScenarioResult result, Archive archive) {
        String story = result.causes().stream()
                .findFirst()
                .map(cause -> AssertionMessages.story(cause.example().trace()))
                .orElse("");
        return new AssertionError(TextReport.of(result, story)
                + archive.problem().map(Throwable::getMessage).orElse(""));
    }
}
