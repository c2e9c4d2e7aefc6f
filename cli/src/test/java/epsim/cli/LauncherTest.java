package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.files.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the launcher builds the jar and its class cache, in a checkout whose Maven and JDK are shell scripts. */
class LauncherTest {
    private static final String USES_CACHE = "-XX:SharedArchiveFile=";
    private static final String MADE = "while ls -d cache/*.making >/dev/null 2>&1; do sleep 0.05; done";

    @TempDir
    Path checkout;

    @BeforeEach
    void makeACheckout() throws Exception {
        Programs.require("bash");
        Files.copy(Path.of("..", "epsim"), checkout.resolve("epsim"));
        for (String file : List.of("pom.xml", "cli/pom.xml", "cli/src/main/Model.java")) {
            UserFiles.write(checkout.resolve(file), "");
        }
        UserFiles.write(checkout.resolve("jdk/release"), "JAVA_VERSION=\"17\"\n");
        script("jdk/bin/java", """
                case "$*" in
                  *ArchiveClassesAtExit*) echo noise; echo made >>"${0%/*}/../../caches"; touch new.jsa ;;
                  *-Xshare:on*) [ -z "${REFUSES_CACHE:-}" ] || { touch "${0%/*}/../../refused"; exit 1; } ;;
                  *) echo "$*" ;;
                esac""");
        script(
                "bin/mvn",
                "echo built >>builds; eval \"$DURING_BUILD\"; touch cli/target/epsim.jar; eval \"$AFTER_JAR\"");
    }

    @Test
    void anEditSavedDuringABuildIsBuiltNextTimeAndOnlyThen() throws Exception {
        // The pause is for file systems that count in whole seconds.
        launch("DURING_BUILD=sleep 1; touch cli/src/main/Model.java");
        launch("DURING_BUILD=");
        launch("DURING_BUILD=");

        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);
    }

    @Test
    void theJarOfAFailedBuildIsNotUsed() throws Exception {
        assertThat(launch("AFTER_JAR=false")).isEqualTo(70);
        assertThat(launch("AFTER_JAR=")).isZero();

        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);
    }

    @Test
    void manyRanksMakeOneClassCacheWhichServesOnlyItsJarAndItsJdk() throws Exception {
        assertThat(withCache("epsim >/dev/null; " + MADE + "; rm -r cache caches"))
                .isEmpty();
        assertThat(withCache("for rank in 1 2 3 4; do epsim & done; wait; " + MADE))
                .doesNotContain("noise");
        assertThat(withCache("epsim")).contains(USES_CACHE);
        assertThat(Files.readAllLines(checkout.resolve("caches"))).hasSize(1);

        assertThat(withCache("touch -t 209901010000 cli/target/epsim.jar; epsim; " + MADE))
                .doesNotContain(USES_CACHE);
        assertThat(withCache("epsim")).contains(USES_CACHE);
        assertThat(withCache("echo 'JAVA_VERSION=\"25\"' >jdk/release; epsim; " + MADE))
                .doesNotContain(USES_CACHE);
    }

    @Test
    void aClassCacheThatTheJvmRefusesIsNeitherUsedNorMadeAgainAtOnce() throws Exception {
        assertThat(withCache("REFUSES_CACHE=1 epsim; until [ -f refused ]; do sleep 0.05; done; epsim"))
                .doesNotContain(USES_CACHE);
        assertThat(Files.readAllLines(checkout.resolve("caches"))).hasSize(1);
    }

    @Test
    void aCacheFolderThatCannotBeMadeIsPassedOverInSilence() throws Exception {
        assertThat(withCache("epsim >/dev/null; " + MADE + "; EPSIM_CLASS_CACHE=pom.xml/cache epsim 2>&1")
                        .lines())
                .singleElement()
                .asString()
                .endsWith("epsim.jar list")
                .doesNotContain(USES_CACHE);
    }

    @ParameterizedTest
    @CsvSource({
        "run bundled, false",
        "run bundled --seeds 2000 --races, false",
        "run bundled --seeds=10000, true",
        "run bundled --seeds 1_000_000, true",
        "run bundled --time 30s, true",
        "run bundled other, true",
        "run pom.xml, true",
        "run, true",
        "hunt efa, true"
    })
    void onlyAShortSweepDoesWithoutTheOptimisingCompiler(String arguments, boolean optimises) throws Exception {
        assertThat(withCache("EPSIM_CLASS_CACHE=off bash ./epsim " + arguments))
                .contains(optimises ? "-XX:+TieredCompilation" : "-XX:TieredStopAtLevel=1");
    }

    /** The standard output of shell commands, in which {@code epsim} launches with a class cache. */
    private String withCache(String commands) throws Exception {
        script(
                "commands",
                "cd \"${0%/*}\"; export PATH=$PWD/bin:$PATH EPSIM_JAVA_HOME=$PWD/jdk EPSIM_CLASS_CACHE=$PWD/cache\n"
                        + "epsim() { bash ./epsim list; }\n{ " + commands + "; } >out");
        Programs.run(List.of(checkout.resolve("commands").toString()), checkout.resolve("log"));
        return Files.readString(checkout.resolve("out"));
    }

    private void script(String name, String text) {
        UserFiles.write(checkout.resolve(name), "#!/usr/bin/env bash\n" + text + "\n");
        assertThat(checkout.resolve(name).toFile().setExecutable(true)).isTrue();
    }

    private int launch(String variable) throws Exception {
        List<String> command = List.of(
                "env",
                "PATH=" + checkout.resolve("bin") + ":" + System.getenv("PATH"),
                "EPSIM_JAVA_HOME=" + checkout.resolve("jdk"),
                variable,
                "bash",
                checkout.resolve("epsim").toString(),
                "list");
        return Programs.finish(Programs.start(command, checkout.resolve("log")));
    }
}
