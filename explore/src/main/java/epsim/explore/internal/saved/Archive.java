package epsim.explore.internal.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.reports.internal.result.Attachment;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where failures are saved, and how a user replays them. A file that cannot be written costs no finding. */
public final class Archive {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");
    private static final int LONGEST_NAME_PART = 60;

    private final Optional<Path> folder;
    private final String launcher;
    private final List<String> sharedArguments;
    private volatile @Nullable BadInputException problem;

    /**
     * Makes an archive. Its folder is made when the first failure is saved.
     *
     * @param folder absent if failures are neither shrunk nor saved
     * @param launcher what the user types to start epsim
     * @param sharedArguments what every replay needs, such as a model path
     */
    public Archive(Optional<Path> folder, String launcher, List<String> sharedArguments) {
        this.folder = folder;
        this.launcher = launcher;
        this.sharedArguments = List.copyOf(sharedArguments);
    }

    public static Archive in(Path folder) {
        return new Archive(Optional.of(folder), "epsim", List.of());
    }

    /** One that saves nothing. */
    public static Archive none() {
        return new Archive(Optional.empty(), "epsim", List.of());
    }

    /** It gives the same commands, and saves nothing. */
    public Archive withoutFolder() {
        return new Archive(Optional.empty(), launcher, sharedArguments);
    }

    public boolean saves() {
        return folder.isPresent();
    }

    public Optional<Path> save(String name, SavedFailure failure) {
        return write(attach(name, failure));
    }

    /** The file that {@link #save} would write, for a report to carry. */
    public Attachment attach(String name, SavedFailure failure) {
        String json = failure.toJson();
        String file = nameFor(safe(name) + "-" + failure.signature().kind().keyword(), json) + ".json";
        return new Attachment(Attachment.Kind.SAVED_FAILURE, file, json, readersCommand("replay", file));
    }

    public Attachment attachScenario(String fileName, String yaml) {
        return new Attachment(Attachment.Kind.MINIMAL_SCENARIO, fileName, yaml, readersCommand("run", fileName));
    }

    /** The launcher may be a path that only the author of a report has. */
    private String readersCommand(String verb, String file) {
        return new Archive(folder, "epsim", sharedArguments).command(List.of(verb, file), List.of());
    }

    public Optional<Path> write(Attachment file) {
        return write(file.name(), file.content());
    }

    /** A name that depends on the content, so that searches that share a folder overwrite nothing. */
    public static String nameFor(String stem, String content) {
        return stem + "-"
                + Hashing.sha256().hashString(content, UTF_8).toString().substring(0, 8);
    }

    /** Empty if this archive saves nothing, or if the file cannot be written. */
    public Optional<Path> write(String fileName, String content) {
        Optional<Path> file = folder.map(place -> place.resolve(fileName));
        try {
            file.ifPresent(path -> UserFiles.write(path, content));
            return file;
        } catch (BadInputException e) {
            problem = problem == null ? e : problem;
            return Optional.empty();
        }
    }

    /** The first reason why a failure could not be saved. */
    public Optional<BadInputException> problem() {
        return Optional.ofNullable(problem);
    }

    /** The command that replays a seed, with every option that it needs. */
    public String replayCommand(Recipe recipe, long seed) {
        return command(
                List.of("replay", recipe.argument(), "--seed", Long.toString(seed)),
                recipe.overrides().arguments());
    }

    public String replayCommand(Path savedFailure) {
        return command(List.of("replay", savedFailure.toString()), List.of());
    }

    /** The command that shrinks a saved failure, and saves the result beside it. */
    public String shrinkCommand(Path savedFailure) {
        return command(
                List.of(
                        "replay",
                        savedFailure.toString(),
                        "--out",
                        folder.orElseThrow().toString()),
                List.of());
    }

    /** The command that sweeps a scenario again, with these options added. */
    public String runCommand(Recipe recipe, List<String> options) {
        return command(
                Stream.concat(Stream.of("run", recipe.argument()), options.stream())
                        .toList(),
                recipe.overrides().arguments());
    }

    /** The command that makes one run of a hunt again, and shrinks its failure. */
    public String huntCommand(Recipe recipe, long seed) {
        return command(
                List.of("hunt", recipe.scenario().provider(), "--first-seed", Long.toString(seed), "--seeds", "1"),
                recipe.overrides().arguments());
    }

    private String command(List<String> start, List<String> options) {
        return Stream.of(List.of(launcher), start, options, sharedArguments)
                .flatMap(List::stream)
                .map(word -> NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    private static String safe(String name) {
        return Ascii.truncate(name.replaceAll("^-|[^\\w-]", "_"), LONGEST_NAME_PART, "");
    }
}
