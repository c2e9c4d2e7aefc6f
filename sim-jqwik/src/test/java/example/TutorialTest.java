package example;

import static epsim.jqwik.SimAssertions.assertClean;
import static epsim.jqwik.SimAssertions.assertProved;
import static epsim.jqwik.SimAssertions.assertScenarioPasses;
import static epsim.jqwik.SimAssertions.assertScenarioProved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.Options;
import epsim.jqwik.SavesInTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds docs/writing-a-model.md to the example that it shows. */
class TutorialTest extends SavesInTarget {
    private static final Path PAGE = Path.of("../docs/writing-a-model.md");
    private static final Path SOURCES = Path.of("src/test");
    private static final Path SCENARIO = SOURCES.resolve("resources/example/close-versus-poll.yaml");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java/example/Toy.java",
                "java/example/ToyTest.java",
                "java/example/ToyProvider.java",
                "resources/example/fixes.yaml",
                "resources/example/close-versus-poll.yaml"
            })
    void thePageShowsTheFile(String file) throws IOException {
        assertThat(Files.readString(PAGE)).contains("\n" + Files.readString(SOURCES.resolve(file)) + "```\n");
    }

    @Test
    void theModelAndItsTestHaveUnderAHundredLines() throws IOException {
        assertThat(Files.readAllLines(SOURCES.resolve("java/example/Toy.java")).size()
                        + Files.readAllLines(SOURCES.resolve("java/example/ToyTest.java"))
                                .size())
                .isLessThan(100);
    }

    @Test
    void thePageShowsWhatTheBugPrints() throws IOException {
        String page = Files.readString(PAGE);
        assertThatThrownBy(() -> assertClean(
                        sim -> ToyTest.closeWhilePolling(sim, false),
                        Options.defaults().withMemory(Options.Memory.ASAN)))
                .isInstanceOf(AssertionError.class)
                .satisfies(failure -> assertThat(page).contains(withoutSeeds(failure.getMessage())));
    }

    @Test
    void theScenarioFailsUntilTheReleaseWithTheFix(@TempDir Path folder) throws IOException {

        assertThatThrownBy(() -> assertScenarioPasses(SCENARIO.toString()))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "Removed by close-takes-lock", "USE-AFTER-FREE in toy_cq_read", "epsim replay");

        Files.writeString(
                folder.resolve("fixed.yaml"), Files.readString(SCENARIO).replace("1.0.0", "1.1.0"));
        assertScenarioPasses(folder.toString());
        assertScenarioProved(folder.toString());
        assertThatThrownBy(() -> assertScenarioProved(SCENARIO.toString())).isInstanceOf(AssertionError.class);
    }

    @Test
    void onlyTheMendedModelIsProved() {
        assertProved(sim -> ToyTest.closeWhilePolling(sim, true));
        assertThatThrownBy(() -> assertProved(sim -> ToyTest.closeWhilePolling(sim, false)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("toy_ep_close(ep)", "toy_cq_read(cq)");
    }

    /** The verdict and its stacks. Which seed fails first is no part of the lesson. */
    private static String withoutSeeds(String message) {
        return message.substring(0, message.indexOf("\n\n"));
    }
}
