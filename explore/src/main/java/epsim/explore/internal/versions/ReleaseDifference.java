package epsim.explore.internal.versions;

import epsim.core.Program;
import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.causes.GroupTrials;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which commit is behind each difference between two neighbouring releases. */
record ReleaseDifference(Workers workers, ReleaseSweep before, ReleaseSweep after) {
    List<String> describe() {
        return Stream.concat(
                        before.groups().stream()
                                .filter(group -> after.isConclusive() && !after.has(group))
                                .map(group -> "Gone: " + group.headline() + whyGone(group) + "."),
                        after.groups().stream()
                                .filter(group -> !before.has(group))
                                .map(group -> "New: " + group.headline() + whyNew(group) + "."))
                .toList();
    }

    private String whyGone(FailureGroup group) {
        ScenarioTarget old = before.target();
        return remedyIn(after, group)
                .or(() -> responsibleCommit(before, group, fix -> old.programWith(List.of(fix)), "with "))
                .map(fixes -> ", by " + fixes)
                .orElseGet(this::unexplained);
    }

    private String whyNew(FailureGroup group) {
        ScenarioTarget now = after.target();
        return remedyIn(before, group)
                .map(fixes -> ", for lack of " + fixes + ", which " + before.version() + " has")
                .or(() -> responsibleCommit(
                                after,
                                group,
                                fix -> now.programOn(now.catalogue().withoutFix(now.build(), fix)),
                                "without ")
                        .map(commit -> ", with " + commit))
                .orElseGet(this::unexplained);
    }

    /** The fixes that are known to remove the cause, if the release has them all. */
    private static Optional<String> remedyIn(ReleaseSweep release, FailureGroup group) {
        if (group.remedy() instanceof Remedy.Fixed fixed
                && fixed.fixes().stream()
                        .allMatch(fix -> release.target().build().has(fix.id()))) {
            return Optional.of(fixed.fixes().stream()
                    .map(fix -> name(fix.id(), fix.commit()))
                    .collect(Collectors.joining(" and ")));
        }
        return Optional.empty();
    }

    /** The first commit between the releases whose switching, on the release that fails, removes the cause. */
    private Optional<String> responsibleCommit(
            ReleaseSweep failing, FailureGroup group, Function<Fix, Program> switched, String how) {
        GroupTrials trials = new GroupTrials(workers, failing.target(), failing.sweep());
        if (isRewrite() || !trials.canClear(group)) {
            return Optional.empty();
        }
        return before.target().catalogue().missingFrom(before.target().build()).stream()
                .filter(fix -> after.target().build().has(fix.id()))
                .filter(fix -> !trials.stillHas(switched.apply(fix), how + fix.id(), group))
                .findFirst()
                .map(fix -> name(fix.id(), fix.commit()));
    }

    private String unexplained() {
        return isRewrite()
                ? ", with the rewrite to " + after.target().build().generation()
                : "; no single commit accounts for that, so it may be chance";
    }

    private boolean isRewrite() {
        return !before.target()
                .build()
                .generation()
                .equals(after.target().build().generation());
    }

    private static String name(String id, Optional<String> commit) {
        return id + commit.map(hash -> " (" + hash + ")").orElse("");
    }
}
