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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Makes the index by running the bundled scenarios. Each variant keeps the first run that has it, so running only the
 * stored seeds gives the same index as the sweep that found them.
 */
final class IndexBuilder {
    /** Enough for several turns of a recursion. */
    private static final int DEPTH = 24;

    /** Scenarios that need the same fixes have one cause; without fixes, each scenario is its own. */
    private record CauseKey(String provider, List<String> fixesOrScenario) {}

    private record Variant(Finding.Kind kind, List<String> stack, List<String> freedBy) {}

    private record Cause(
            ScenarioTarget first, List<Fix> fixes, Set<String> scenarios, Map<Variant, KnownFailure> failures) {}

    private final Map<CauseKey, Cause> causes = new LinkedHashMap<>();

    private IndexBuilder() {}

    static BugIndex build(Function<ScenarioTarget, LongStream> seeds) {
        Providers providers = Providers.load();
        ScenarioFinder finder = new ScenarioFinder(providers);
        IndexBuilder builder = new IndexBuilder();
        for (String name : Bundled.names()) {
            ScenarioTarget target = new ScenarioTarget(finder.bundled(name).orElseThrow(), providers);
            builder.add(target, seeds.apply(target).sorted().distinct().toArray());
        }
        return new BugIndex(
                builder.causes.values().stream().map(IndexBuilder::bug).toList());
    }

    private void add(ScenarioTarget target, long[] seeds) {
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
            for (long seed : seeds) {
                if (traced.addAll(runner.run(seed).findings().stream()
                        .map(Finding::signature)
                        .toList())) {
                    add(target, entries, seed, runner.trace(seed));
                }
            }
            return true;
        });
    }

    private void add(ScenarioTarget target, List<Expectation> entries, long seed, Trace trace) {
        // A bundled scenario passes, so a finding that no entry describes shares a cause with one that does.
        Expectation entry = entries.stream()
                .filter(each -> each.isShownBy(trace.outcome()))
                .findFirst()
                .orElse(entries.get(0));
        for (Finding finding : trace.outcome().findings()) {
            // A broken rule of the API leaves no stack in a real log.
            if (finding.kind() != Finding.Kind.CONTRACT && finding.kind() != Finding.Kind.MISUSE) {
                KnownFailure failure = failure(target.recipe().name(), seed, finding);
                cause(target, entry)
                        .failures()
                        .putIfAbsent(new Variant(failure.kind(), failure.stack(), failure.freedBy()), failure);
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

    private static KnownFailure failure(String scenario, long seed, Finding finding) {
        return new KnownFailure(
                scenario,
                seed,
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
