package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MpirunIT extends CommandFixture {
    @Test
    void ranksUnderMpirunMergeToTheUnshardedResult() throws Exception {
        Programs.require("mpirun");
        Programs.require("ompi_info");
        String race = write("race.yaml", RACE + EXPECT_RACE);
        // Two ranks on this host, talking over loopback only.
        List<String> command = new ArrayList<>(List.of(
                "mpirun",
                "--allow-run-as-root",
                "--host",
                "localhost:2",
                "--oversubscribe",
                "--bind-to",
                "none",
                "--mca",
                "oob_tcp_if_include",
                "lo",
                "-np",
                "2"));
        command.addAll(inNewJvm("run", race, "--shard", "auto", "--jobs", "1"));

        Programs.run(command, folder.resolve("log"));

        assertThat(folder.resolve("out/shard-2-of-2.json")).exists();
        assertThat(epsim("merge", path("out"), "--json", "-").out())
                .isEqualTo(epsim("run", race, "--json", "-").out());
    }
}
