package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What {@code confirm} refuses before it runs anything. */
@EnabledOnOs(OS.LINUX)
class ConfirmCommandTest extends CommandFixture {
    private static final String SCENARIO = "rxm-poll-before-enable";

    @Test
    void aModelWithoutARealProvider() {
        assertRefused(
                epsim("confirm", "ucx-handler-out-of-memory"),
                "cannot run the real ucs",
                "libfabric's efa, ",
                "UCX's ucp");
    }

    @Test
    void theOptionOfTheOtherLibrary() {
        assertRefused(epsim("confirm", SCENARIO, "--ucx", path("models")), "--ucx is not for rxm", "--libfabric");
        assertRefused(epsim("confirm", "client-nixl-ucx", "--libfabric", path("models")), "is not for ucp", "--ucx");
    }

    @Test
    void aFolderWithoutUcx() {
        assertRefused(epsim("confirm", "client-nixl-ucx", "--ucx", path("models")), "no lib/libucp.so.0");
    }

    @Test
    void aMissingCompiler() {
        environment = Map.of("PATH", path("nothing"));

        assertRefused(epsim("confirm", SCENARIO), "needs cc", "Install gcc");
    }

    @Test
    void aFolderWithoutALibrary() {
        assertRefused(epsim("confirm", SCENARIO, "--libfabric", path("models")), "no lib/libfabric.so.1");
    }

    @Test
    void aFolderThatHoldsOtherFiles() {
        write("issue/README.md", "mine");

        assertRefused(epsim("confirm", SCENARIO, "--report", path("issue")), "--report", "not empty");
        assertRefused(epsim("confirm", SCENARIO, "--logs", path("issue")), "--logs", "not empty");
        assertThat(read("issue/README.md")).isEqualTo("mine");
    }
}
