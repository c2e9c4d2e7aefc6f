package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Release;
import epsim.scenarios.internal.bundled.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What users' programs, scripts and scenarios may name is listed under {@code permanent/}, and keeps working in every
 * release. {@code -Depsim.regenerate=true} adds what is new to the lists, and never takes a line out.
 */
class PermanentSurfaceTest extends CommandFixture {
    private static final Path LISTS = Path.of("src/test/resources/epsim/cli/permanent");
    private static final Pattern COMMAND = Pattern.compile("(?m)^ {2}([a-z]+) {2,}\\S");
    private static final Pattern OPTION = Pattern.compile("(?m)^ {2}(?:-\\w, | {4})(--[a-z-]+)");

    @Test
    void javaApi() throws IOException {
        assertKept("java.txt", JavaSurface.lines());
    }

    @Test
    void commandsAndOptions() throws IOException {
        assertKept(
                "options.txt",
                helpLists(COMMAND, "--help")
                        .flatMap(
                                command -> helpLists(OPTION, command, "--help").map(option -> command + " " + option)));
    }

    @Test
    void namesInScenarios() throws IOException {
        Providers providers = Providers.load();
        Stream<String> ofProviders = providers.all().stream()
                .flatMap(provider ->
                        namesOf(provider, providers.catalogue(provider)).map(name -> provider.name() + " " + name));
        assertKept(
                "names.txt", Stream.concat(ofProviders, Bundled.names().stream().map(name -> "scenario " + name)));
    }

    @Test
    void jsonFields() throws IOException {
        String race = write("race.yaml", RACE);
        String log = write(
                "crash.log",
                "#0 0x401000 in ucs_debug_backtrace_next ()\n#1 0x402000 in ucs_debug_print_backtrace ()\n");
        List<String> fields = new ArrayList<>();
        for (List<String> command : List.of(
                completed("run", race),
                completed("replay", race, "--seed", "1"),
                completed("prove", race, "--out", path("out")),
                completed("versions", race),
                List.of(
                        "hunt",
                        "ucp",
                        "--without-fix",
                        "ucp-err-arg-leak",
                        "--provider-version",
                        "1.8.0",
                        "--first-seed",
                        "161",
                        "--seeds",
                        "1",
                        "--out",
                        path("out")),
                List.of("triage", log))) {
            String json = asTyped(Stream.concat(command.stream(), Stream.of("--json", "-"))
                            .toList())
                    .out();
            fieldsOf(json).forEach(field -> fields.add(command.get(0) + " " + field));
        }
        assertKept("json.txt", fields.stream());
    }

    private Stream<String> helpLists(Pattern entry, String... arguments) {
        return entry.matcher(asTyped(List.of(arguments)).out()).results().map(match -> match.group(1));
    }

    private static Stream<String> namesOf(Provider provider, Catalogue catalogue) {
        return Stream.of(
                        provider.settings().stream().flatMap(setting -> spellings("setting", setting)),
                        provider.steps().stream()
                                .flatMap(step -> Stream.concat(
                                        Stream.of("step " + step.name()),
                                        step.parameters().stream()
                                                .flatMap(key -> spellings("step " + step.name(), key)))),
                        provider.faultPoints().stream().map(fault -> "fault " + fault),
                        catalogue.releases().stream()
                                .filter(Release::covered)
                                .map(release -> "version " + release.version()),
                        catalogue.revisions().stream().map(revision -> "version " + revision.name()),
                        catalogue.fixes().stream().map(fix -> "fix " + fix.id()))
                .flatMap(names -> names);
    }

    private static Stream<String> spellings(String owner, Parameter parameter) {
        String name = owner + " " + parameter.name();
        return parameter.type() instanceof Parameter.OneOf choice
                ? choice.words().stream().map(word -> name + ": " + word)
                : Stream.of(name);
    }

    /** The path and type of each value. */
    private static List<String> fieldsOf(String json) throws IOException {
        List<String> fields = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    String path = parser.getParsingContext()
                            .pathAsPointer()
                            .toString()
                            .replaceAll("/\\d+", "[]");
                    fields.add(path + (token.isBoolean() ? " boolean" : token.isNumeric() ? " number" : " string"));
                }
            }
        }
        return fields;
    }

    private static void assertKept(String list, Stream<String> lines) throws IOException {
        Path file = LISTS.resolve(list);
        SortedSet<String> now = new TreeSet<>(lines.toList());
        assertThat(Files.readAllLines(file))
                .as("released and no longer there; users depend on each line of %s", file)
                .filteredOn(line -> !now.contains(line))
                .isEmpty();
        if (Boolean.getBoolean("epsim.regenerate")) {
            Files.write(file, now);
        }
        assertThat(now)
                .as("new, and permanent once released; if it is meant, add it with -Depsim.regenerate=true")
                .isNotEmpty()
                .isSubsetOf(Files.readAllLines(file));
    }
}
