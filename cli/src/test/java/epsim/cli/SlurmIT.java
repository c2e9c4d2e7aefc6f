package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's scripts under a real Slurm, with smaller numbers. */
@Tag("deep")
class SlurmIT extends CommandFixture {
    private static final String UNTIL_ALL_END = "while [ -n \"$(squeue --noheader)\" ]; do sleep 0.5; done\n";

    private SlurmCluster cluster;

    @BeforeEach
    void startTheCluster(@TempDir Path files) throws Exception {
        cluster = new SlurmCluster(files);
        cluster.start();
    }

    @AfterEach
    void stopTheCluster() throws Exception {
        cluster.stop();
    }

    @Test
    void theManualsScriptsGiveTheUnshardedResult() throws Exception {
        List<String> scripts = scriptsOfTheManual();
        String app = write("app.yaml", steps("latest", "toy-count"));
        String whole = epsim("run", app, "--seeds", "100", "--json", "-").out();
        installEpsim();

        submit(scripts.get(0) + UNTIL_ALL_END);
        assertThat(folder.resolve("sweep.html")).exists();
        assertThat(merged()).isEqualTo(whole);

        Files.delete(folder.resolve("sweep/shard-3-of-4.json"));
        assertRefused(epsim("merge", path("sweep")), "shard 3/4 is missing");
        submit(scripts.get(1));
        assertThat(merged()).isEqualTo(whole);

        Files.move(folder.resolve("sweep"), folder.resolve("first"));
        submit(scripts.get(2));
        assertThat(merged()).isEqualTo(whole);

        // A task that has several processors but starts no srun is still one shard.
        Files.move(folder.resolve("sweep"), folder.resolve("second"));
        submit("sbatch --wait --array=0-1 --ntasks=2 --wrap 'epsim run app.yaml --seeds 100 --shard auto --out sweep'");
        assertThat(merged()).isEqualTo(whole);
    }

    private static List<String> scriptsOfTheManual() throws Exception {
        return Pattern.compile("```sh\n([^`]*sbatch[^`]*)```")
                .matcher(Files.readString(Path.of("../docs/ci.md")))
                .results()
                .map(block -> block.group(1)
                        .replace("1000000000", "100")
                        .replace("64", "4")
                        .replace("--array=7", "--array=3")
                        .replace("--array=1-16 --ntasks=4", "--array=1-2 --ntasks=2"))
                .toList();
    }

    private void installEpsim() throws Exception {
        String words = inNewJvm("ARGUMENTS").stream()
                .map(word -> word.equals("ARGUMENTS") ? "\"$@\"" : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Files.setPosixFilePermissions(
                Path.of(write("epsim", "#!/bin/sh\nexec " + words + "\n")),
                PosixFilePermissions.fromString("rwx------"));
    }

    private void submit(String script) throws Exception {
        assertThat(cluster.shell(script, folder)).doesNotContain("exit status");
    }

    private String merged() {
        Ran ran = epsim("merge", path("sweep"), "--json", "-");
        assertThat(ran.status()).as(ran.err()).isZero();
        return ran.out();
    }
}
