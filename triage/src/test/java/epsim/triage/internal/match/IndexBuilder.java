package epsim.triage.internal.match;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.causes.Remedies;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Expectation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the index by running the bundled scenarios. A bug's failures are keyed and sorted by their stacks. */
final class IndexBuilder {
    /** Enough for several turns of a recursion. */
    private static final int DEPTH = 24;

    /** Scenarios that need the same fixes have one cause; without fixes, each scenario is its own. */
    private record CauseKey(String provider, List<String> fixesOrScenario) {}

    private record Variant(Finding.Kind kind, List<String> stack, List<String> freedBy) {
        static Variant of(KnownFailure failure) {
            return new Variant(failure.kind(), failure.stack(), failure.freedBy());
        }
    }

    private static final Comparator<KnownFailure> BY_STACKS = Comparator.<KnownFailure, String>comparing(
                    failure -> String.join(" ", failure.stack()))
            .thenComparing(failure -> failure.kind().keyword())
            .thenComparing(failure -> String.join(" ", failure.freedBy()));

    private record Cause(
            ScenarioTarget first, List<Fix> fixes, Set<String> scenarios, Map<Variant, KnownFailure> failures) {}

    private final Map<CauseKey, Cause> causes = new LinkedHashMap<>();

    private IndexBuilder() {}

    static BugIndex build(ToLongFunction<ScenarioTarget> seeds) {
        Providers providers = Providers.load();
        ScenarioFinder finder = new ScenarioFinder(providers);
        IndexBuilder builder = new IndexBuilder();
        for (String name : Bundled.names()) {
            ScenarioTarget target = new ScenarioTarget(finder.bundled(name).orElseThrow(), providers);
            builder.add(target, seeds.applyAsLong(target));
        }
        return new BugIndex(
                builder.causes.values().stream().map(IndexBuilder::bug).toList());
    }

    /**
     * The swept index, with the stored failures kept as they are if the sweep saw their place and all their functions.
     * So a rare stack does not come and go with the schedule.
     */
    static BugIndex merge(BugIndex stored, BugIndex swept) {
        Set<String> functions = swept.bugs().stream()
                .flatMap(bug -> bug.failures().stream())
                .flatMap(IndexBuilder::functions)
                .collect(Collectors.toSet());
        List<KnownBug> bugs = new ArrayList<>();
        for (KnownBug bug : swept.bugs()) {
            Set<String> sites = bug.failures().stream().map(IndexBuilder::site).collect(Collectors.toSet());
            Stream<KnownFailure> kept = stored.bugs().stream()
                    .filter(old ->
                            old.scenario().equals(bug.scenario()) && old.fixes().equals(bug.fixes()))
                    .flatMap(old -> old.failures().stream())
                    .filter(failure -> bug.scenarios().contains(failure.scenario())
                            || bug.failures().stream()
                                    .anyMatch(other -> other.scenario().equals(failure.scenario())))
                    .filter(failure ->
                            sites.contains(site(failure)) && functions(failure).allMatch(functions::contains));
            Map<Variant, KnownFailure> failures = new LinkedHashMap<>();
            Stream.concat(kept, bug.failures().stream())
                    .forEach(failure -> failures.putIfAbsent(Variant.of(failure), failure));
            bugs.add(with(bug, failures.values().stream().sorted(BY_STACKS).toList()));
        }
        return new BugIndex(bugs);
    }

    static KnownBug with(KnownBug bug, List<KnownFailure> failures) {
        return new KnownBug(bug.scenarios(), bug.title(), bug.repository(), bug.fixes(), bug.releases(), failures);
    }

    /** The kind of failure and the function that it is in. */
    static String site(KnownFailure failure) {
        return failure.kind().keyword() + " in "
                + CallChain.of(failure.stack()).specific().stream().findFirst().orElse("");
    }

    private static Stream<String> functions(KnownFailure failure) {
        return Stream.concat(
                        Stream.of(failure.stack(), failure.freedBy(), failure.allocatedBy()),
                        failure.related().stream())
                .flatMap(List::stream);
    }

    private void add(ScenarioTarget target, long seeds) {
        List<Expectation> entries = target.expectations().stream()
                .filter(Expectation.Failure.class::isInstance)
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        entries.forEach(
                entry -> cause(target, entry).scenarios().add(target.recipe().name()));
        Workers.of(1).call(target.recipe().name(), target, runner -> {
            Set<Finding.Signature> traced = new LinkedHashSet<>();
            for (long seed = 1; seed <= seeds; seed++) {
                if (traced.addAll(runner.run(seed).findings().stream()
                        .map(Finding::signature)
                        .toList())) {
                    add(target, entries, runner.trace(seed));
                }
            }
            return true;
        });
    }

    private void add(ScenarioTarget target, List<Expectation> entries, Trace trace) {
        // A bundled scenario passes, so a finding that no entry describes shares a cause with one that does.
        Expectation entry = entries.stream()
                .filter(each -> each.isShownBy(trace.outcome()))
                .findFirst()
                .orElse(entries.get(0));
        for (Finding finding : trace.outcome().findings()) {
            // A broken rule of the API leaves no stack in a real log.
            if (finding.kind() != Finding.Kind.CONTRACT && finding.kind() != Finding.Kind.MISUSE) {
                KnownFailure failure = failure(target.recipe().name(), finding);
                cause(target, entry).failures().putIfAbsent(Variant.of(failure), failure);
            }
        }
    }

    private Cause cause(ScenarioTarget target, Expectation entry) {
        List<Fix> fixes = target.missingFixes(entry);
        List<String> ids = fixes.isEmpty()
                ? List.of(target.recipe().name())
                : fixes.stream().map(Fix::id).sorted().toList();
        return causes.computeIfAbsent(
                new CauseKey(target.provider().name(), ids),
                key -> new Cause(target, fixes, new LinkedHashSet<>(), new LinkedHashMap<>()));
    }

    private static KnownFailure failure(String scenario, Finding finding) {
        return new KnownFailure(
                scenario,
                finding.kind(),
                names(finding.stack()),
                finding.freedAt().map(site -> names(site.stack())).orElse(List.of()),
                finding.allocatedAt().map(site -> names(site.stack())).orElse(List.of()),
                finding.related().stream()
                        .map(site -> names(site.stack()))
                        .filter(stack -> !stack.isEmpty())
                        .distinct()
                        .toList());
    }

    private static List<String> names(List<Frame> stack) {
        return stack.stream().limit(DEPTH).map(Frame::function).toList();
    }

    private static KnownBug bug(Cause cause) {
        List<String> releases = cause.fixes().stream()
                .flatMap(fix -> fix.releases().stream())
                .filter(release -> cause.fixes().stream().allMatch(fix -> fix.isIn(release)))
                .sorted()
                .distinct()
                .map(Version::toString)
                .toList();
        List<Remedy.Fix> fixes = cause.fixes().stream().map(Remedies::describe).toList();
        return new KnownBug(
                List.copyOf(cause.scenarios()),
                cause.first().resolved().title(),
                cause.first().catalogue().repository(),
                fixes,
                releases,
                List.copyOf(cause.failures().values()));
    }
}
