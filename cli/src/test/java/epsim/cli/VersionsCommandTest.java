package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonFile;
import org.junit.jupiter.api.Test;

class VersionsCommandTest extends CommandFixture {
    @Test
    void eachReleaseIsRunAndTheFirstWithoutTheFailureIsNamedPerBranch() {
        Ran ran = epsim(
                "versions",
                write("race.yaml", RACE),
                "--json",
                path("v.json"),
                "--html",
                path("v.html"),
                "--junit",
                path("v.xml"));

        assertThat(ran.status()).isZero();
        assertThat(ran.prose())
                .containsSubsequence(
                        "0.9.0 not covered",
                        "1.0.0 failed",
                        "1.1.0 failed",
                        "1.1.1 clean",
                        "by lock-close (ccccccc33)",
                        "1.2.0 clean",
                        "1.3.0 clean")
                .contains("First release without it on each branch: 1.1.1, 1.2.0.")
                .doesNotContainIgnoringCase("safe");
        assertThat(JsonFile.read(folder.resolve("v.json")).get("failures").items())
                .singleElement()
                .satisfies(
                        failure -> assertThat(failure.get("releases").texts()).containsExactly("1.0.0", "1.1.0"));
        assertThat(read("v.html")).contains("lock-close");
        assertThat(read("v.xml")).contains("name=\"race on 1.0.0\"", "name=\"race on 1.3.0\"");
    }

    @Test
    void theCommitThatBringsAFailureIsFoundByRunning() {
        assertThat(epsim("versions", write("reset.yaml", steps("latest", "toy-reset")))
                        .prose())
                .containsSubsequence(
                        "1.1.1 clean", "1.2.0 failed", "New: double-free in toy_reset, with eager-free (eeeeeee55).")
                .contains("No later release that the model covers is without it.");
    }

    @Test
    void releasesThatTheScenarioCannotRunOnShareARowThatSaysWhy() {
        String rdm = write("rdm.yaml", """
                format: 1
                provider: tcp
                setup: [domain: dom, endpoint: {name: ep, domain: dom, type: rdm, enable: false}]
                """);
        Ran ran = epsim("versions", rdm, "--seeds", "1", "--json", path("v.json"));

        assertThat(ran.prose()).contains("1.7.0 to 1.7.2 cannot run", "has no rdm endpoints", "2.6.0 clean");
        assertThat(JsonFile.read(folder.resolve("v.json")).get("releases").items())
                .filteredOn(release -> release.find("cannotRun").isPresent())
                .isNotEmpty()
                .allMatch(release ->
                        release.get("covered").flag() && release.find("result").isEmpty());
    }
}
