package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code confirm} on the real UCX, in folders such as {@code ucx-1.22.0} beside those of {@code EPSIM_LIBFABRIC}. */
@Tag("deep")
class ConfirmUcxIT extends CommandFixture {
    private static final String EVERY_STEP = "src/test/resources/epsim/cli/ucp-every-step.yaml";

    @BeforeEach
    void findTools() throws Exception {
        Programs.require("cc");
        Programs.require("valgrind");
        environment = Map.of("PATH", System.getenv("PATH"));
    }

    private static String ucx(String release) {
        Optional<Path> prefix = Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv().getOrDefault("EPSIM_LIBFABRIC", ""))
                .map(folder -> Path.of(folder).resolveSibling("ucx-" + release))
                .filter(Files::isDirectory)
                .findFirst();
        assumeTrue(prefix.isPresent(), "there is no ucx-" + release + " beside EPSIM_LIBFABRIC");
        return prefix.get().toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ucp-tcp-out-of-buffers-spin",
                "ucp-tcp-out-of-buffers-stranded",
                "ucp-tcp-outstanding-after-close",
                "ucp-failed-get-blocks-worker-flush",
                "ucp-keepalive-on-freed-ep",
                "ucp-close-overtakes-pending-send",
                "ucp-worker-flush-dropped-by-close"
            })
    void anOpenBugThatIsMarkedConfirmedIsSeenAgain(String scenario) {
        Ran ran = epsim("confirm", scenario, "--ucx", ucx("1.22.0"));

        assertThat(ran.out()).contains("Library: UCX 1.22.0", "confirmed: the library fails as the model does");
        assertThat(ran.status()).isZero();
    }

    @Test
    void everyDetectorIsSilentOnAHarmlessProgramWithEveryStep() {
        Ran ran = epsim("confirm", EVERY_STEP, "--time", "6s", "--ucx", ucx("1.22.0"));

        assertThat(ran.out()).contains("clean: the model does not fail, and the library did not");
        assertThat(ran.status()).isZero();
    }

    @Test
    void aModelWithAFixThatTheLibraryLacksDiffers() {
        Ran ran = epsim(
                "confirm",
                "ucp-failed-get-blocks-worker-flush",
                "--with-fix",
                "failed-get-uncounted",
                "--ucx",
                ucx("1.22.0"),
                "--report",
                path("issue"));

        assertThat(ran.out()).contains("hang: only on the library", "a flush of a worker");
        assertThat(read("issue/README.md")).contains("./reproducer 1", "# hang, as in log-1.txt");
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void aFailureThatTheLibraryHasFixedIsNotReproduced() {
        Ran ran = epsim(
                "confirm",
                "ucp-am-kept-data-leak",
                "--provider-version",
                "1.13.1",
                "--time",
                "1s",
                "--ucx",
                ucx("1.22.0"));

        assertThat(ran.out()).contains("not-reproduced: the library showed 0 of 1 cause");
        assertThat(ran.status()).isEqualTo(3);
    }

    @Test
    void theProgramBuildsWithoutAWarning() throws Exception {
        String source = write("reproducer.c", epsim("export", EVERY_STEP).out());
        List<String> build = List.of(
                "cc", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-isystem", ucx("1.22.0") + "/include", source);

        assertThat(Programs.finish(Programs.start(build, folder.resolve("cc.txt"))))
                .as(() -> read("cc.txt"))
                .isZero();
    }
}
