package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        try (Stream<Path> built = Files.list(Path.of("target"))) {
            Path archive = built.filter(file -> file.toString().endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            Programs.run(
                    List.of("tar", "-xzf", archive.toString(), "--strip-components=1", "-C", home.toString()),
                    folder.resolve("log"));
        }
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
    void everyCommandOfTheReadmeRuns() throws Exception {
        List<String> commands = Files.readAllLines(README).stream()
                .filter(line -> line.startsWith("./epsim "))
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
}
