package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.io.File;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("deep")
class ConfirmIT extends CommandFixture {
    @BeforeEach
    void findTools() {
        Programs.require("cc");
        Programs.require("valgrind");
        environment = Map.of("PATH", System.getenv("PATH"));
    }

    static String library(String release) {
        Optional<String> prefix = Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv().getOrDefault("EPSIM_LIBFABRIC", ""))
                .filter(folder -> folder.endsWith(release))
                .findFirst();
        assumeTrue(prefix.isPresent(), "EPSIM_LIBFABRIC names no folder that ends in " + release);
        return prefix.get();
    }

    @Test
    void aRaceIsSteeredIntoTheLibrary() {
        Ran ran =
                epsim("confirm", "efa-message-during-close", "--libfabric", library("2.6.0"), "--json", path("c.json"));

        JsonValue result = JsonFile.read(folder.resolve("c.json"))
                .get("confirmations")
                .items()
                .get(0);
        assertThat(result.get("verdict").text()).as(ran.out()).isEqualTo("confirmed");
        assertThat(ran.status()).isZero();
    }
}
