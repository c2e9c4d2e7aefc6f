package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.files.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds, in a checkout whose Maven and JDK are shell scripts. */
class LauncherTest {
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
        script("jdk/bin/java", "true");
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
