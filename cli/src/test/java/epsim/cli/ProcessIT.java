package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import epsim.explore.internal.coverage.CoverageAgent;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own can show. */
class ProcessIT extends CommandFixture {
    @ParameterizedTest
    @ValueSource(strings = {"TERM", "INT"})
    void aSignalEndsASweepWithItsResultsAndSaysHowToGoOn(String signal) throws Exception {
        Programs.require("bash");
        // A shell's background job ignores SIGINT, and so do all its children.
        assumeTrue(
                Programs.finish(Programs.start(List.of("bash", "-c", "kill -" + signal + " $$"), folder.resolve("log")))
                        != 0,
                "this build ignores SIG" + signal);
        String first = write("first.yaml", steps("latest", "toy-count"));
        String endless = write("race.yaml", RACE.replace("seeds: 120", "seeds: 1000000000") + EXPECT_RACE);
        Process process = Programs.start(
                inNewJvm("run", first, endless, first, "--jobs", "1", "--json", path("r.json")), folder.resolve("log"));
        for (int wait = 0; wait < 1200 && process.isAlive() && !read("log").contains("CLEAN"); wait++) {
            Thread.sleep(50);
        }
        Thread.sleep(500);

        Programs.run(List.of("bash", "-c", "kill -" + signal + " " + process.pid()), folder.resolve("kill.log"));

        assertThat(Programs.finish(process)).as(read("log")).isEqualTo(3);
        JsonValue result =
                JsonFile.read(folder.resolve("r.json")).get("scenarios").items().get(1);
        long runs = result.get("runs").number(1, 1_000_000_000);
        assertThat(read("log"))
                .contains(
                        "INCONCLUSIVE: The sweep was interrupted.",
                        "To go on: epsim run " + endless + " --first-seed " + (runs + 1) + " --seeds "
                                + (1_000_000_000 - runs) + " --out " + path("out"),
                        "interrupted before " + first,
                        "1 of 3 scenarios passed");
    }

    @Test
    void underTheAgentTheSummaryNamesTheFunctionsThatNoRunEntered() throws Exception {
        Manifest manifest = new Manifest();
        Attributes entries = manifest.getMainAttributes();
        entries.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        entries.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        entries.putValue("Launcher-Agent-Class", CoverageAgent.class.getName());
        entries.put(
                Attributes.Name.CLASS_PATH,
                Splitter.on(File.pathSeparator)
                        .splitToStream(System.getProperty("java.class.path"))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("epsim.jar")), manifest).close();
        List<String> command = inNewJvm("run", write("race.yaml", RACE + EXPECT_RACE), "--json", path("r.json"));
        command.subList(command.indexOf("-cp"), command.indexOf("run")).clear();
        command.addAll(command.indexOf("run"), List.of("-jar", path("epsim.jar")));

        Programs.run(command, folder.resolve("log"));

        assertThat(read("log")).contains("5 of 11 model functions");
        assertThat(scenarioIn("r.json")
                        .get("reach")
                        .get("functionsNeverReached")
                        .texts())
                .containsExactly("toy_buffers", "toy_count", "toy_free_twice", "toy_hide", "toy_rare", "toy_reset");
    }

    @Test
    void anotherJdkFindsTheSameSeedsAndTellsTheSameStory() throws Exception {
        Optional<Path> other = jdkWithOtherThreads();
        assumeTrue(other.isPresent(), "needs JDK 17 and a newer JDK side by side");
        String race = write("race.yaml", RACE + EXPECT_RACE);
        String here = epsim("run", race, "--json", "-").out();

        runOn(other.get(), "run", race, "--json", path("r.json"));
        assertThat(read("r.json")).isEqualTo(here);
        if (Runtime.version().feature() > 17) {
            assertThat(read("log")).containsOnlyOnce("platform threads");
        }

        String seed =
                scenarioIn("r.json").get("findings").items().get(0).get("seed").text();
        runOn(other.get(), "replay", race, "--seed", seed, "--full-story");
        assertThat(read("log"))
                .contains(epsim("replay", race, "--seed", seed, "--full-story").out());
    }

    private void runOn(Path jdk, String... arguments) throws Exception {
        List<String> command = inNewJvm(arguments);
        command.set(0, jdk.resolve("bin/java").toString());
        Programs.run(command, folder.resolve("log"));
    }

    /** JDK 17 if this is a newer one, and a newer one if this is 17. */
    private static Optional<Path> jdkWithOtherThreads() throws IOException {
        String wanted = "JAVA_VERSION=\"" + (Runtime.version().feature() == 17 ? "[2-9][1-9]" : "17") + "\\D.*";
        try (Stream<Path> neighbours =
                Files.list(Path.of(System.getProperty("java.home")).getParent())) {
            for (Path jdk : neighbours.sorted().toList()) {
                Path release = jdk.resolve("release");
                if (Files.isRegularFile(release)
                        && Files.readAllLines(release).stream().anyMatch(line -> line.matches(wanted))) {
                    return Optional.of(jdk);
                }
            }
        }
        return Optional.empty();
    }
}
