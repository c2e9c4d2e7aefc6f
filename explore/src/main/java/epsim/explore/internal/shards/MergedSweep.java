package epsim.explore.internal.shards;

import epsim.explore.internal.causes.Expectations;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.json.ReportedScenario;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Subject;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.List;
import java.util.Optional;

/**
 * The shards of one scenario's sweep, added up.
 *
 * @param epsimVersion of the epsim that swept them
 * @param reported what that epsim made of the runs, for the day when its seeds mean other runs
 */
public record MergedSweep(
        String epsimVersion,
        Recipe recipe,
        SweepCounts sweep,
        ReportedScenario reported,
        Tolerance tolerance,
        boolean isHunt) {
    /** A sweep that has only this shard so far. */
    static MergedSweep of(String epsimVersion, ShardFile.Part part, ReportedScenario reported) {
        SweepCounts sweep = part.sweep();
        Budget whole = Budget.from(sweep.budget().firstSeed(), sweep.budget().seeds());
        return new MergedSweep(
                epsimVersion,
                part.recipe(),
                new SweepCounts(whole, sweep.tally(), sweep.nextSeed(), sweep.ending(), sweep.elapsed()),
                reported,
                part.tolerance(),
                part.isHunt());
    }

    /** It takes over this one's tally. */
    MergedSweep plus(MergedSweep shard) {
        return new MergedSweep(
                epsimVersion,
                recipe,
                sweep.plus(shard.sweep),
                ShardReports.sum(reported, shard.reported),
                tolerance,
                isHunt);
    }

    /** Whether this epsim and its models make the runs that the shards made, so that it can explain them afresh. */
    public boolean isRepeatable(String thisVersion, Providers providers, Workers workers) {
        ScenarioTarget target = new ScenarioTarget(recipe, providers);
        return isOfThisBuild(thisVersion, target.subject())
                && failsAlike(workers, target, sweep.tally())
                && sweep.tally()
                        .withFixes()
                        .map(fixed -> failsAlike(
                                workers,
                                Tolerated.in(target, tolerance)
                                        .flatMap(Tolerated::withFixes)
                                        .orElse(target),
                                fixed))
                        .orElse(true);
    }

    /** The same for the shards of a hunt. */
    public boolean isRepeatable(String thisVersion, Hunt hunt) {
        return isOfThisBuild(thisVersion, hunt.target().applications().blank().subject())
                && hunt.repeats(sweep.tally());
    }

    private boolean isOfThisBuild(String thisVersion, Subject subject) {
        return epsimVersion.equals(thisVersion)
                && subject.equals(reported.subject().withDepartures(subject.departures()));
    }

    private static boolean failsAlike(Workers workers, Target target, Tally tally) {
        return !workers.map(
                        "checking",
                        target,
                        tally.failureModes(),
                        seen -> "seed " + seen.seed(),
                        (runner, seen) -> seen.failureMode().isIn(runner.run(seen.seed())))
                .contains(false);
    }

    /** The result from the shards' own words. Only missed expectations are judged here, since no shard could. */
    public ScenarioResult asReported(Providers providers, Workers workers, Archive archive) {
        Subject subject = reported.subject();
        // "latest" may stand for a later release by now.
        ScenarioTarget target = new ScenarioTarget(
                recipe.with(recipe.overrides()
                        .withVersion(subject.revision())
                        .withFixes(subject.withFixes(), subject.withoutFixes())),
                providers);
        List<Cause> causes = reported.causes().stream()
                .map(cause -> withoutSeeds(cause, archive))
                .sorted(Cause.IN_REPORT_ORDER)
                .toList();
        List<String> unmet = sweep.search().wasCutShort()
                ? List.of()
                : new Expectations(target, workers)
                        .unmetByReport(causes, sweep.tally().counts());
        Reach reach = sweep.tally().reach(target, reported.functions());
        return new ScenarioResult(
                        subject,
                        sweep.search(),
                        sweep.tally().counts(),
                        causes,
                        unmet,
                        Optional.of(reach),
                        sweep.elapsed())
                .with(Tolerated.in(target, tolerance).map(tolerated -> tolerated.gateOf(sweep.tally())));
    }

    /** A command with a seed would show another run, so each finding points to its saved failure instead. */
    private static Cause withoutSeeds(Cause cause, Archive archive) {
        List<CountedFinding> findings = cause.findings().stream()
                .map(counted -> new CountedFinding(
                        counted.finding(),
                        counted.brokenInvariant(),
                        counted.count(),
                        counted.seed(),
                        counted.trace(),
                        counted.replayFile(),
                        counted.replayFile().map(archive::replayCommand).orElse("")))
                .toList();
        return cause.with(findings);
    }
}
