package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The release archive, unpacked far from the checkout, does what the README says. */
class ArchiveIT {
    private static final Path README = Path.of("..", "README.md");

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        Programs.require("tar");
        Programs.require("bash");
        home = Files.createDirectory(folder.resolve("a folder with spaces"));
        Path archive = built(Path.of("."), ".tar.gz");
        Programs.run(
                List.of("tar", "-xzf", archive.toString(), "--strip-components=1", "-C", home.toString()),
                folder.resolve("log"));
    }

    private static String shell(Path where, String command, int expectedStatus) throws Exception {
        Path log = folder.resolve("log");
        int status = Programs.finish(
                Programs.start(List.of("bash", "-c", "cd \"$0\" && " + command, where.toString()), log));
        String output = Files.readString(log);
        assertThat(status).as("%s%n%s", command, output).isEqualTo(expectedStatus);
        return output;
    }

    /** A command that is meant to find something says so in its comment. */
    @Test
    @Tag("deep")
    void everyCommandOfTheReadmeRuns() throws Exception {
        List<String> commands = Files.readAllLines(README).stream()
                .filter(line -> line.startsWith("./epsim "))
                // It needs a library at a place of the reader's. ConfirmIT confirms the same scenario.
                .filter(line -> !line.startsWith("./epsim confirm "))
                // These three need the reader's own ./app. RecordIT runs them on a program of ours.
                .filter(line -> !line.contains(" app.yaml"))
                .toList();
        assertThat(commands.get(0)).startsWith("./epsim run efa-close-many-endpoints");
        Files.writeString(home.resolve("crash.log"), """
            #0  0x00007f3a10201b4c in efa_domain_progress_rdm_peers_and_queues () from libfabric.so.1
            #1  0x00007f3a10233dc5 in efa_rdm_ep_wait_send () from libfabric.so.1
            #2  0x00007f3a10233f10 in efa_rdm_ep_close () from libfabric.so.1
            #3  0x0000000000401136 in main () at app.c:40
            """);
        for (String command : commands) {
            assertThat(shell(home, command, command.contains("exits with 1") ? 1 : 0))
                    .doesNotContain("Exception");
        }
    }

    @Test
    void theLauncherWorksThroughALinkFromAnyFolder() throws Exception {
        Files.createSymbolicLink(folder.resolve("link"), home.resolve("epsim"));
        assertThat(shell(folder, "./link list scenarios", 0)).contains("efa-close-many-endpoints");
    }

    @Test
    void aWrongJdkIsAClearError() throws Exception {
        assertThat(shell(home, "EPSIM_JAVA_HOME=/nowhere ./epsim list", 2)).contains("EPSIM_JAVA_HOME", "JDK 17");
    }

    @Test
    void theCompletionScriptCompletesCommands() throws Exception {
        String complete = "source epsim-completion.bash; COMP_WORDS=(epsim pro); COMP_CWORD=1; COMP_LINE='epsim pro';"
                + " _complete_epsim 2>/dev/null; echo \"${COMPREPLY[@]}\"";
        assertThat(shell(home, complete, 0)).isEqualToIgnoringWhitespace("prove");
    }

    @Test
    void onThePathAndInTheCLocaleItOpensAnyFileAndPrintsCommandsByItsName() throws Exception {
        String command = "PATH=$PWD:$PATH LC_ALL=C epsim new $'g\\303\\251n.yaml' && rm $'g\\303\\251n.yaml'";

        assertThat(shell(home, command, 0)).contains("Wrote g\u00e9n.yaml", "'epsim run'");
    }

    @Test
    void aReaderThatLeavesEarlyIsNoError() throws Exception {
        assertThat(shell(home, "set -o pipefail; ./epsim --help | true", 0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"sim-core, epsim/core/Sim", "sim-models, epsim/models/Provider", "sim-jqwik, epsim/jqwik/SimAssertions"
    })
    void theLibrariesCarrySourcesAndJavadoc(String module, String type) throws IOException {
        assertThat(entries(built(Path.of("..", module), "-sources.jar"))).contains(type + ".java");
        assertThat(entries(built(Path.of("..", module), "-javadoc.jar"))).contains(type + ".html");
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    private static Path built(Path module, String ending) throws IOException {
        try (Stream<Path> files = Files.list(module.resolve("target"))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(module + " has built no " + ending));
        }
    }
}
