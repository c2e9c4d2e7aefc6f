package epsim.scenarios.internal.bundled;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Coverage;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.Version;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rows in which {@code epsim list} shows what the models leave out. */
final class CoverageRows {
    private CoverageRows() {}

    static Stream<List<String>> bugs(Stream<UpstreamFix> fixes) {
        return fixes.map(fix -> List.of(
                fix.component(),
                fix.commit(),
                Words.keyword(fix.kind()),
                fix.summary() + " ("
                        + fix.since().map(first -> "from " + first + "; ").orElse("") + "fixed in "
                        + (fix.releases().isEmpty()
                                ? "no release yet"
                                : fix.releases().stream().map(Version::toString).collect(joining(", ")))
                        + ")"));
    }

    /** For each component of these fixes, how many of them any of the models has. */
    static Stream<List<String>> shares(String library, List<UpstreamFix> fixes, List<Coverage> models) {
        Predicate<UpstreamFix> modelled = fix -> models.stream().anyMatch(model -> model.isModelled(fix));
        return fixes.stream().collect(groupingBy(UpstreamFix::component, TreeMap::new, toList())).entrySet().stream()
                .map(component -> {
                    int all = component.getValue().size();
                    long some = component.getValue().stream().filter(modelled).count();
                    return List.of(
                            library, component.getKey(), some + " of " + all, Math.round(100.0 * some / all) + "%");
                });
    }
}
