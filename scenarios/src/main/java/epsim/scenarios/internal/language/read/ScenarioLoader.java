package epsim.scenarios.internal.language.read;

import epsim.formats.internal.files.UserFiles;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Vocabulary;
import epsim.scenarios.internal.language.check.Checker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and checks scenarios. Every method throws {@link ScenarioException} for bad input, and nothing else. */
public final class ScenarioLoader {
    private final Providers providers;
    private final boolean checksVersion;

    /** A loader for scenarios that name one of these providers. */
    public ScenarioLoader(Providers providers) {
        this(providers, true);
    }

    private ScenarioLoader(Providers providers, boolean checksVersion) {
        this.providers = providers;
        this.checksVersion = checksVersion;
    }

    /** A loader that leaves {@link #checkVersion} to the caller, who may have another version in mind than the file's. */
    public static ScenarioLoader ofAnyVersion(Providers providers) {
        return new ScenarioLoader(providers, false);
    }

    public Scenario load(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return load(file.toString(), in.readNBytes(Limits.FILE_BYTES + 1));
        } catch (IOException e) {
            throw new ScenarioException(
                    Position.wholeOf(file.toString()), "cannot be read: " + UserFiles.reason(e) + ".");
        }
    }

    /** Reads a file's bytes, in UTF-8 or UTF-16. {@code file} is its name in errors. */
    public Scenario load(String file, byte[] bytes) {
        return load(file, Decoder.decode(file, bytes));
    }

    public Scenario load(String file, String text) {
        Scenario scenario = new ScenarioReader(YamlReader.read(file, text), providers).read();
        Provider provider = providers.named(scenario.provider());
        if (checksVersion) {
            checkVersion(scenario, providers.catalogue(provider));
        }
        checkFixes(scenario, providers.catalogue(provider));
        Checker.check(scenario, provider);
        return scenario;
    }

    /**
     * The same application on the provider of this name. What belongs to the old one is left behind: version, fixes,
     * expectations, and the settings and listed faults that the new one does not have.
     */
    public Scenario move(Scenario scenario, String provider) {
        Provider target = scenario.origin().lookUp(provider, () -> providers.named(provider));
        if (target.name().equals(scenario.provider())) {
            return scenario;
        }
        Map<String, String> settings = new LinkedHashMap<>(scenario.settings());
        settings.keySet()
                .retainAll(target.settings().stream().map(Parameter::name).toList());
        Set<String> points = Vocabulary.faultPoints(target);
        Scenario moved = scenario.toBuilder()
                .provider(target.name())
                .status(Optional.empty())
                .version(Catalogue.LATEST)
                .withFixes(List.of())
                .withoutFixes(List.of())
                .expect(List.of())
                .allow(scenario.allow().stream()
                        .filter(ScenarioLoader::suitsAnyProvider)
                        .toList())
                .settings(settings)
                .faults(scenario.faults().stream()
                        .filter(fault -> fault.kind() != StepKind.FAULT_POINT || points.contains(fault.keyword()))
                        .toList())
                .build();
        Checker.check(moved, target);
        return moved;
    }

    private static boolean suitsAnyProvider(Allowance entry) {
        return entry instanceof Allowance.Described described
                ? described.failure().message().isPresent()
                        && described.failure().stack().isEmpty()
                        && described.failure().unlessFixed().isEmpty()
                : entry.equals(new Allowance.Bug(Allowance.Bug.ALL));
    }

    /** Checks {@code version}, {@code with-fixes} and {@code without-fixes}. */
    public static void checkVersion(Scenario scenario, Catalogue catalogue) {
        Origin origin = scenario.origin();
        origin.lookUp(scenario.version(), () -> catalogue.revision(scenario.version()));
        List<String> switched = Stream.concat(scenario.withFixes().stream(), scenario.withoutFixes().stream())
                .toList();
        switched.forEach(fix -> origin.lookUp(fix, () -> catalogue.fix(fix)));
        if (!switched.isEmpty()) {
            origin.lookUp(
                    switched.get(0),
                    () -> catalogue.resolve(scenario.version(), scenario.withFixes(), scenario.withoutFixes()));
        }
    }

    private static void checkFixes(Scenario scenario, Catalogue catalogue) {
        scenario.expect().stream()
                .flatMap(entry -> entry.unlessFixed().stream())
                .forEach(fix -> scenario.origin().lookUp(fix, () -> catalogue.fix(fix)));
    }
}
