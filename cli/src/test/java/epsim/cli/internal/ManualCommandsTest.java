package epsim.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The manual and the command line agree, in the Slurm script and the workflow too, which no test can run. */
class ManualCommandsTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Pattern BLOCK = Pattern.compile("^```sh$(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern COMMAND = Pattern.compile("\\bepsim ([a-z]+ [^'|#>\\n]+)");
    private static final Pattern VARIABLE = Pattern.compile("\"\\$\\w+\"|\\$\\{\\{[^}]*}}");

    @Test
    void everyCommandThatIsShownIsAccepted() throws IOException {
        List<String> scripts = new ArrayList<>();
        scripts.add(
                Files.readString(DOCS.resolve("examples/github-actions.yml")).replaceAll("(?m)^ *#.*", ""));
        for (String page : pages()) {
            BLOCK.matcher(page)
                    .results()
                    .forEach(block -> scripts.add(block.group(1).replace("\\\n", " ")));
        }
        List<String> commands = scripts.stream()
                .flatMap(script -> COMMAND.matcher(VARIABLE.matcher(script).replaceAll("1"))
                        .results())
                .map(command -> command.group(1).strip())
                .toList();

        assertThat(commands).anyMatch(command -> command.contains("--shard auto/64 --out"));
        assertThat(commands).anyMatch(command -> command.contains("--shard 1/4"));
        for (String command : commands) {
            String[] words = command.split(" +", -1);
            assertThatCode(() -> commandLine(words).parseArgs(words))
                    .as(command)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void everyOptionIsInTheManual() throws IOException {
        String manual = String.join("\n", pages());

        assertThat(commandLine().getSubcommands().values().stream()
                        .flatMap(command -> command.getCommandSpec().options().stream())
                        .filter(option -> !option.versionHelp())
                        .map(option -> option.longestName())
                        .collect(Collectors.toSet()))
                .contains("--seeds", "--since")
                .allSatisfy(option -> assertThat(manual).containsPattern(option + "[ `]"));
    }

    private static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>();
        try (Stream<Path> files = Files.walk(DOCS)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".md")).toList()) {
                pages.add(Files.readString(file));
            }
        }
        return pages;
    }

    private static CommandLine commandLine(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return Epsim.commandLine(Host.embedded(InputStream.nullInputStream(), nowhere, nowhere, Map.of()), arguments);
    }
}
