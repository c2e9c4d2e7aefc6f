package epsim.formats.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFilesTest {
    @TempDir
    Path folder;

    @Test
    void aWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse() {
        Path file = folder.resolve("report.json");
        UserFiles.write(file, "old");

        assertThatThrownBy(() -> UserFiles.write(file, writer -> {
                    writer.write("half");
                    writer.flush();
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("report.json", "No space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("report.json");
    }

    @Test
    void aLinkIsFollowedAndKept() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);

        UserFiles.write(link, "new");

        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("new");
    }
}
