package epsim.upstream.internal.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("deep")
class SteeringBuildIT {
    @ParameterizedTest
    @CsvSource({
        "rxm-close-versus-poll, -O1",
        "rxm-close-versus-poll, -fsanitize=address",
        "efa-close-minimal, -O0",
        "shm-peer-dies-in-lock, -O1"
    })
    void theSchedulerCompilesWithoutAWarning(String scenario, String option, @TempDir Path folder) throws Exception {
        Export export = new Export(Targets.bundled(scenario));
        Installation installation = export.usesDevice() ? Installation.withEfa().get(0) : Installation.SYSTEM;
        installation.release(folder);
        Files.writeString(folder.resolve("steered.c"), export.steeredProgram());

        List<String> command = installation.gcc("-Wall", "-Wextra", "-Werror", option, "-c", "steered.c");

        assertThat(Installation.run(command, folder)).isEqualTo(new Installation.Ran(0, ""));
    }
}
