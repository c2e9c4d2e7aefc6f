package epsim.explore.internal.versions;

import com.google.common.collect.Lists;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.trial.FixTrial;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.files.BadInputException;
import epsim.models.Provider;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Release;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.VersionsResult;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Sweeps a scenario on each release that the model covers. Nothing is looked up: every cell comes from runs. */
public final class Versions {
    private final Archive archive;
    private final ScenarioTarget base;
    private final List<VersionsResult.Row> rows = new ArrayList<>();
    private final List<ReleaseSweep> done = new ArrayList<>();

    private Versions(Archive archive, ScenarioTarget base) {
        this.archive = archive;
        this.base = base;
    }

    /** The scenario on its own version, or else on the newest release that it can run on. If there is none, it says why not the newest. */
    public static ScenarioTarget onAnyRelease(Recipe recipe, Providers providers) {
        Provider provider = providers.named(
                recipe.overrides().provider().orElse(recipe.scenario().provider()));
        List<Overrides> choices = new ArrayList<>(List.of(recipe.overrides()));
        Lists.reverse(providers.catalogue(provider).releases()).stream()
                .filter(Release::covered)
                .forEach(release -> choices.add(
                        recipe.overrides().withVersion(release.version().toString())));
        List<RuntimeException> obstacles = new ArrayList<>();
        for (Overrides choice : choices) {
            try {
                return new ScenarioTarget(recipe.with(choice), providers);
            } catch (CatalogueException | ScenarioException e) {
                obstacles.add(e);
            }
        }
        throw obstacles.get(Math.min(1, obstacles.size() - 1));
    }

    /** The releases share the time, and each gets all the seeds. If the user interrupts, the table ends there. */
    public static VersionsResult of(ScenarioTarget target, Budget budget, Workers workers, Archive archive) {
        List<Release> releases = target.catalogue().releases();
        if (releases.stream().noneMatch(Release::covered)) {
            throw new BadInputException(
                    "the provider " + target.provider().name() + " has no catalogued releases to compare. Use run.");
        }
        Versions versions = new Versions(archive, target);
        int left = (int) releases.stream().filter(Release::covered).count();
        for (Release release : releases) {
            versions.add(release, budget, workers.until(workers.deadline().firstOf(Math.max(1, left))));
            left -= release.covered() ? 1 : 0;
            if (workers.interrupted().getAsBoolean()) {
                break;
            }
        }
        if (versions.rows.size() == releases.size()) {
            target.catalogue()
                    .history()
                    .newer()
                    .forEach(newer -> versions.rows.add(
                            VersionsResult.Row.notCovered(newer.version().toString())));
        }
        return new VersionsResult(target.subject(), versions.rows, versions.failures());
    }

    private void add(Release release, Budget budget, Workers workers) {
        String name = release.version().toString();
        if (!release.covered()) {
            rows.add(VersionsResult.Row.notCovered(name));
            return;
        }
        ScenarioTarget target;
        try {
            target = base.with(base.recipe().overrides().withVersion(name));
        } catch (CatalogueException | ScenarioException e) {
            rows.add(VersionsResult.Row.cannotRun(name, String.valueOf(e.getMessage())));
            return;
        }
        SweepCounts sweep =
                workers.mustStop() ? SweepCounts.notStarted(budget, workers) : Sweeps.count(workers, target, budget);
        Explainer explainer = new Explainer(workers, archive);
        List<FailureGroup> groups = explainer.groups(target, sweep);
        if (!sweep.search().wasCutShort() && (isTooShort(sweep, target) || hasUntried(groups))) {
            sweep = sweep.endedBy(
                    workers.interrupted().getAsBoolean() ? Search.Ending.INTERRUPTED : Search.Ending.TOO_LITTLE_TIME);
        }
        ReleaseSweep now = new ReleaseSweep(release.version(), target, sweep, groups);
        rows.add(VersionsResult.Row.of(name, explainer.describe(target, sweep, groups), changes(now, workers)));
        done.add(now);
    }

    /** Whether its time was up before it could be expected to show the failures of the releases before it. */
    private boolean isTooShort(SweepCounts sweep, ScenarioTarget target) {
        return sweep.ending() == Search.Ending.TIME_UP
                && sweep.runs() < target.seeds()
                && done.stream()
                        .anyMatch(earlier -> earlier.groups().stream()
                                .anyMatch(group -> (double) sweep.runs() * (double) group.count()
                                        < (double) FixTrial.NEEDED_FAILURES
                                                * (double) earlier.sweep().runs()));
    }

    /** Their fixes are what tells the causes of different releases apart. */
    private static boolean hasUntried(List<FailureGroup> groups) {
        return groups.stream().anyMatch(group -> group.remedy() instanceof Remedy.NotTried);
    }

    private List<String> changes(ReleaseSweep now, Workers workers) {
        if (done.isEmpty()
                || now.sweep().search().wasCutShort()
                || done.get(done.size() - 1).sweep().search().wasCutShort()) {
            return List.of();
        }
        try {
            return new ReleaseDifference(workers, done.get(done.size() - 1), now).describe();
        } catch (CancellationException interrupted) {
            return List.of();
        }
    }

    private List<VersionsResult.Failure> failures() {
        List<FailureGroup> distinct = new ArrayList<>();
        for (ReleaseSweep release : done) {
            for (FailureGroup group : release.groups()) {
                if (distinct.stream().noneMatch(earlier -> ReleaseSweep.sameCause(earlier, group))) {
                    distinct.add(group);
                }
            }
        }
        return distinct.stream().map(this::failure).toList();
    }

    private VersionsResult.Failure failure(FailureGroup group) {
        List<Version> failing = done.stream()
                .filter(release -> release.has(group))
                .map(ReleaseSweep::version)
                .toList();
        return new VersionsResult.Failure(
                group.headline(),
                failing.stream().map(Version::toString).toList(),
                group.remedy(),
                firstWithout(failing));
    }

    /** For the branches that had the failure and the branch after each. Naming every later branch would add nothing. */
    private List<String> firstWithout(List<Version> failing) {
        Map<String, List<ReleaseSweep>> branches = done.stream()
                .collect(Collectors.groupingBy(
                        release -> release.version().branch(), LinkedHashMap::new, Collectors.toList()));
        List<String> first = new ArrayList<>();
        boolean branchBeforeFailed = false;
        for (Map.Entry<String, List<ReleaseSweep>> branch : branches.entrySet()) {
            Optional<Version> lastFailing = failing.stream()
                    .filter(version -> version.branch().equals(branch.getKey()))
                    .max(Comparator.naturalOrder());
            if (lastFailing.isPresent() || branchBeforeFailed) {
                branch.getValue().stream()
                        .filter(ReleaseSweep::isConclusive)
                        .map(ReleaseSweep::version)
                        .filter(version -> lastFailing
                                .map(last -> version.compareTo(last) > 0)
                                .orElse(true))
                        .findFirst()
                        .ifPresent(version -> first.add(version.toString()));
            }
            branchBeforeFailed = lastFailing.isPresent();
        }
        return first;
    }
}
