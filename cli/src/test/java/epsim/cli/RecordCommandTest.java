package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What {@code record} refuses before it has run anything. */
class RecordCommandTest extends CommandFixture {
    private Ran record(String output) {
        return asTyped(List.of("record", "--output", output, "--", "/bin/touch", path("ran")));
    }

    @AfterEach
    void theProgramWasNotRun() {
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aPlaceThatCannotBeWrittenIsRefused() {
        assertRefused(record(folder.toString()), "it is a folder");
        assertRefused(record(write("file", "") + "/app.yaml"), "file is not a folder");
        assertRefused(record("-"), "standard output is the program's");
    }

    @Test
    void aMissingCompilerIsNamedAndTheOldFileStays() {
        environment = Map.of("PATH", folder.toString());

        assertRefused(record(write("app.yaml", "edited")), "record needs cc");

        assertThat(read("app.yaml")).isEqualTo("edited");
    }

    @Test
    void aCommandIsNeeded() {
        assertRefused(asTyped(List.of("record")), "COMMAND");
    }

    @Test
    void aRankThatWouldLoseItsLauncherIsRefused() {
        environment = Map.of("PMI_FD", "6");

        assertRefused(record(path("app.yaml")), "-- mpirun");
    }
}
