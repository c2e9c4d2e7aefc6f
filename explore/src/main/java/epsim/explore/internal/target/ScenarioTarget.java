package epsim.explore.internal.target;

import com.google.common.collect.Sets;
import epsim.core.Options;
import epsim.core.Program;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Coverage;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Revision;
import epsim.reports.internal.result.Subject;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.AddedFaults;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A scenario on one build of its provider. */
public final class ScenarioTarget implements Target {
    private static final long DEFAULT_SEEDS = 10_000;

    private final Recipe recipe;
    private final Providers providers;
    private final Provider provider;
    private final Catalogue catalogue;
    private final Scenario scenario;
    private final Revision revision;
    private final Program program;

    /** Applies the recipe's overrides. Throws what the loader and the catalogue throw for a bad choice. */
    public ScenarioTarget(Recipe recipe, Providers providers) {
        this.recipe = recipe;
        this.providers = providers;
        provider = providers.named(
                recipe.overrides().provider().orElse(recipe.scenario().provider()));
        catalogue = providers.catalogue(provider);
        if (!isMoved()
                && recipe.overrides().version().isEmpty()
                && !recipe.scenario().origin().isGenerated()) {
            ScenarioLoader.checkVersion(recipe.scenario(), catalogue);
        }
        scenario = overridden(
                isMoved() ? new ScenarioLoader(providers).move(recipe.scenario(), provider.name()) : recipe.scenario());
        revision = catalogue.resolve(scenario.version(), scenario.withFixes(), scenario.withoutFixes());
        program = programOn(revision.build());
    }

    /** The same scenario under other choices. */
    public ScenarioTarget with(Overrides overrides) {
        return new ScenarioTarget(recipe.with(overrides), providers);
    }

    @Override
    public Subject subject() {
        Build base = catalogue.revision(scenario.version()).build();
        String asked = scenario.version().strip().toLowerCase(Locale.ROOT);
        return new Subject(
                recipe.name(),
                scenario.title(),
                provider.name(),
                asked.equals(Catalogue.LATEST) || asked.equals("main") ? asked : revision.name(),
                revision.name(),
                build().changes().stream().filter(id -> !base.has(id)).toList(),
                base.changes().stream().filter(id -> !build().has(id)).toList(),
                new Coverage(catalogue).countIn(revision),
                Departures.of(provider, scenario.settings()));
    }

    @Override
    public Program program() {
        return program;
    }

    @Override
    public Options options() {
        return recipe.overrides().options().withMemory(scenario.memory());
    }

    @Override
    public Optional<ScenarioTarget> scenario() {
        return Optional.of(this);
    }

    @Override
    public List<Expectation> expectations() {
        return scenario.expect().stream()
                .filter(entry ->
                        entry.unlessFixed().isEmpty() || !missingFixes(entry).isEmpty())
                .toList();
    }

    /** The scenario with the overrides applied. */
    public Scenario resolved() {
        return scenario;
    }

    public Recipe recipe() {
        return recipe;
    }

    public Providers providers() {
        return providers;
    }

    public Provider provider() {
        return provider;
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    public Build build() {
        return revision.build();
    }

    /** The scenario's own budget. */
    public long seeds() {
        return scenario.seeds().orElse(DEFAULT_SEEDS);
    }

    /** The recipe with nothing left to defaults that a later release may change. */
    public Recipe pinned() {
        Subject subject = subject();
        return recipe.with(new Overrides(
                Optional.of(provider.name()),
                Optional.of(revision.name()),
                subject.withFixes(),
                subject.withoutFixes(),
                Values.withDefaults(provider.settings(), scenario.settings()),
                recipe.overrides().memory(),
                recipe.overrides().options(),
                recipe.overrides().faults()));
    }

    public Program programOn(Build build) {
        return Interpreter.program(scenario, provider, build);
    }

    /** The program with these fixes, and all that they need, added to the build. */
    public Program programWith(List<Fix> fixes) {
        return programOn(buildWith(fixes));
    }

    /** The user's choices, with these fixes switched on as well. */
    public Overrides overridesWith(List<Fix> fixes) {
        Build release = catalogue.revision(scenario.version()).build();
        Build wanted = buildWith(fixes);
        return recipe.overrides()
                .withFixes(
                        List.copyOf(Sets.difference(wanted.changes(), release.changes())),
                        List.copyOf(Sets.difference(release.changes(), wanted.changes())));
    }

    /** The build with these fixes, and all that they need. */
    public Build buildWith(List<Fix> fixes) {
        Build build = build();
        for (Fix fix : fixes) {
            build = catalogue.withFix(build, fix);
        }
        return build;
    }

    /** Without the commits that are no fix: one may bring a defect of its own, so it comes only when a fix needs it. */
    public List<Fix> allMissingFixes() {
        return catalogue.missingFrom(build()).stream()
                .filter(fix -> fix.kind() != Fix.Kind.CHANGE)
                .toList();
    }

    /** Those of an entry's {@code unless-fixed} that this build lacks. */
    public List<Fix> missingFixes(Expectation entry) {
        return entry.unlessFixed().stream()
                .map(catalogue::fix)
                .filter(fix -> fix.isMissingFrom(build()))
                .toList();
    }

    /** The scenario as its file has it, if that is another build or memory mode, where kinds and stacks may differ. */
    public Optional<ScenarioTarget> asWrittenIfOther() {
        ScenarioTarget written;
        try {
            written = with(Overrides.of(recipe.overrides().options()));
        } catch (ScenarioException cannotRunAsWritten) {
            return Optional.empty();
        }
        boolean same = written.build().equals(build()) && written.scenario.memory() == scenario.memory();
        return same ? Optional.empty() : Optional.of(written);
    }

    private boolean isMoved() {
        return !provider.name().equalsIgnoreCase(recipe.scenario().provider());
    }

    private Scenario overridden(Scenario file) {
        Overrides chosen = recipe.overrides();
        boolean keepsFixes = chosen.version().isEmpty();
        Map<String, String> settings = new LinkedHashMap<>(file.settings());
        settings.putAll(chosen.settings());
        return file.toBuilder()
                .version(chosen.version().orElse(file.version()))
                .withFixes(join(keepsFixes ? file.withFixes() : List.of(), chosen.withFixes(), chosen.withoutFixes()))
                .withoutFixes(
                        join(keepsFixes ? file.withoutFixes() : List.of(), chosen.withoutFixes(), chosen.withFixes()))
                .memory(chosen.memory().orElse(file.memory()))
                .settings(settings)
                .faults(AddedFaults.after(file, provider, chosen.faults()))
                .build();
    }

    private List<String> join(List<String> fromFile, List<String> added, List<String> overruled) {
        List<Fix> dropped = overruled.stream().map(catalogue::fix).toList();
        return Stream.concat(fromFile.stream().filter(name -> !dropped.contains(catalogue.fix(name))), added.stream())
                .toList();
    }
}
