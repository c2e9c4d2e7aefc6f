package epsim.explore.internal.known;

import com.google.common.base.Ascii;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.KnownBug;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Connects a catalogued fix with the bundled scenarios that show its bug. */
public final class KnownBugs {
    private static final int SHORTEST_COMMIT = 7;

    private KnownBugs() {}

    /** The fix as a report shows it, with what is known of its bug. */
    public static Remedy.Fix describe(ScenarioTarget target, Fix fix) {
        List<Recipe> showing = showing(target, fix);
        return new Remedy.Fix(
                fix.id(),
                fix.commit(),
                fix.summary(),
                fix.releases().stream().map(Version::toString).toList(),
                new KnownBug(
                        showing.stream().map(Recipe::name).toList(),
                        showing.stream()
                                .filter(recipe ->
                                        recipe.scenario().status().equals(Optional.of(Scenario.Status.CONFIRMED)))
                                .map(Recipe::name)
                                .toList(),
                        fix.avoid()));
    }

    public static Remedy fixedBy(ScenarioTarget target, List<Fix> fixes, long runs) {
        return new Remedy.Fixed(fixes.stream().map(fix -> describe(target, fix)).toList(), runs);
    }

    /** The fixes that end a bug which a scenario's {@code allow} names. Throws {@link ScenarioException} if there is no such bug. */
    static List<Fix> fixesOf(ScenarioTarget target, String name) {
        Origin origin = target.resolved().origin();
        Catalogue catalogue = target.catalogue();
        Optional<Recipe> bundled =
                catalogue.fixes().stream().anyMatch(fix -> fix.id().equals(name))
                        ? Optional.empty()
                        : new ScenarioFinder(target.providers()).bundled(name);
        if (bundled.isEmpty()) {
            return List.of(origin.lookUp(name, () -> catalogue.fix(name)));
        }
        List<String> ids = subjectFixes(bundled.get());
        if (ids.isEmpty()) {
            throw origin.error(
                    name,
                    "the scenario " + name
                            + " names no fix, so it is no known bug. Describe the finding with 'kind' and 'stack'.");
        }
        return ids.stream()
                .map(id -> origin.lookUp(name, () -> catalogue.fix(id)))
                .toList();
    }

    /** The provider's own scenarios, or else those of the provider under it. Few files name a fix, and only those are parsed. */
    private static List<Recipe> showing(ScenarioTarget target, Fix fix) {
        ScenarioFinder finder = new ScenarioFinder(target.providers());
        List<String> library = target.providers().all().stream()
                .map(provider -> "\nprovider: " + provider.name() + "\n")
                .toList();
        List<String> spellings = Stream.concat(
                        Stream.of(fix.id()),
                        fix.commits().stream().map(commit -> Ascii.truncate(commit, SHORTEST_COMMIT, "")))
                .toList();
        List<Recipe> all = Bundled.names().stream()
                .filter(name -> {
                    String text = new String(Bundled.bytes(name).orElseThrow(), StandardCharsets.UTF_8);
                    return spellings.stream().anyMatch(text::contains)
                            && library.stream().anyMatch(text::contains);
                })
                .flatMap(name -> finder.bundled(name).stream())
                .filter(recipe -> shows(target, recipe, fix))
                .toList();
        List<Recipe> own = all.stream()
                .filter(recipe ->
                        recipe.scenario().provider().equals(target.provider().name()))
                .toList();
        return own.isEmpty() ? all : own;
    }

    private static boolean shows(ScenarioTarget target, Recipe recipe, Fix fix) {
        Providers providers = target.providers();
        Catalogue catalogue =
                providers.catalogue(providers.named(recipe.scenario().provider()));
        return catalogue.repository().equals(target.catalogue().repository())
                && subjectFixes(recipe).stream()
                        .anyMatch(name -> catalogue.fix(name).id().equals(fix.id()));
    }

    /** The first entry is a scenario's subject. Later ones may be its neighbours' bugs. */
    private static List<String> subjectFixes(Recipe recipe) {
        return recipe.scenario().expect().stream()
                .limit(1)
                .flatMap(entry -> entry.unlessFixed().stream())
                .toList();
    }
}
