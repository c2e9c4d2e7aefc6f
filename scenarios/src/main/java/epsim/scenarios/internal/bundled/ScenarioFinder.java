package epsim.scenarios.internal.bundled;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.text.Spelling;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Loads what a command-line argument names. A file of that name comes first, then a folder, then a bundled scenario. */
public final class ScenarioFinder {
    private final ScenarioLoader loader;

    public ScenarioFinder(Providers providers) {
        loader = ScenarioLoader.ofAnyVersion(providers);
    }

    /**
     * Loads and prepares each scenario that the arguments name. A folder stands for all the YAML files in and under it, in
     * order of their paths.
     *
     * @throws BadInputException with every bad argument and file, so that the user can mend them all at once
     */
    public <T> List<T> all(List<String> arguments, Function<Recipe, T> prepare) {
        List<T> prepared = new ArrayList<>();
        Set<String> problems = new LinkedHashSet<>();
        for (String argument : arguments) {
            attempt(problems, () -> {
                Path path = UserFiles.path(argument);
                if (Files.isDirectory(path)) {
                    for (Path file : UserFiles.under(path, ScenarioFinder::isYaml, ".yaml or .yml")) {
                        attempt(problems, () -> prepared.add(prepare.apply(file(file, path.relativize(file)))));
                    }
                } else {
                    prepared.add(prepare.apply(one(argument)));
                }
            });
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(
                    (problems.size() == 1 ? "" : "nothing was run, because of " + problems.size() + " mistakes:\n")
                            + String.join("\n", problems));
        }
        return prepared;
    }

    private static void attempt(Set<String> problems, Runnable work) {
        try {
            work.run();
        } catch (BadInputException | ScenarioException | CatalogueException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }

    /** A file or a bundled scenario. */
    public Recipe one(String argument) {
        Path path = UserFiles.path(argument);
        if (Files.exists(path) && !Files.isDirectory(path)) {
            return file(path, requireNonNull(path.getFileName()));
        }
        return bundled(argument).orElseThrow(() -> new BadInputException(missing(argument, path)));
    }

    /** A bundled scenario, whatever files there are. */
    public Optional<Recipe> bundled(String name) {
        return Bundled.bytes(name).map(bytes -> new Recipe(name, name, loader.load(name, bytes), Overrides.NONE));
    }

    /** Whether the name alone says that this is a scenario. */
    public static boolean looksLikeScenario(String argument) {
        return isYaml(argument) || Bundled.bytes(argument).isPresent();
    }

    /** {@code shown} is its path in the folder that was named, so that files in two subfolders never share a name. */
    private Recipe file(Path file, Path shown) {
        String name = Joiner.on('/').join(shown.resolveSibling(MoreFiles.getNameWithoutExtension(file)));
        String argument = file.toString().startsWith("-") ? "./" + file : file.toString();
        return new Recipe(name, argument, loader.load(file), Overrides.NONE);
    }

    private static String missing(String argument, Path path) {
        if (Files.isDirectory(path)) {
            return argument + " is a folder. Name one scenario in it.";
        }
        if (isYaml(argument) || path.getNameCount() > 1) {
            return "cannot read " + argument + ": there is no such file or folder.";
        }
        return "there is no file, folder or bundled scenario '" + argument + "'."
                + Spelling.nearest(argument, Bundled.names())
                        .map(name -> " Did you mean '" + name + "'?")
                        .orElse("")
                + " 'epsim list' shows the bundled ones.";
    }

    public static boolean isYaml(String name) {
        return name.matches("(?is).*\\.ya?ml");
    }
}
