package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DriftIT extends CommandFixture {
    private String source = """
            #include "toy.h"
            static void toy_close(struct toy *toy);

            /* toy_poll() is next. */
            static int
            toy_poll(struct toy *toy)
            {
            #if DEBUG
                if (toy->debug) {
            #else
                if (toy->open) {
            #endif
                    puts("/* }");
                }
                return 0;
            }

            #define toy_count(toy) \\
                ((toy)->count)

            static void unmodelled(struct toy *toy)
            {
                toy_close(toy);
            }

            PROFILE_FUNC(void, toy_close, (toy), struct toy *toy)
            {
                free(toy);
            }

            static void toy_reset(void) { reset(); }
            """;

    @BeforeEach
    void makeUpstream() throws Exception {
        Programs.require("git");
        write("upstream/src/toy.c", source);
        git("init", "--quiet");
        commit("Start", "", "");
        git("tag", "v1.3.0");
    }

    @Test
    void listsOnlyTheCommitsThatChangeModelledCode() throws Exception {
        commit("Touch a caller", "toy_close(toy);\n}", "toy_close(toy); log();\n}");
        commit("Reword a comment", "is next", "follows");
        commit("Return more", "return 0", "return 1");
        commit("Indent", "    free(toy);", "\tfree( toy );");
        commit("Clear first", "\tfree(", "\tclear(toy); free(");
        commit("Count up", "->count)", "->count + 1)");
        commit("Rename reset", "toy_reset", "toy_restart");

        Ran ran = epsim("drift", "toy", "--source", path("upstream"), "--json", path("d.json"));

        assertThat(ran.status()).isZero();
        JsonValue json = JsonFile.read(folder.resolve("d.json"));
        assertThat(json.get("commits").items())
                .flatMap(commit -> commit.get("functions").texts())
                .containsExactly("toy_poll", "toy_close", "toy_count", "toy_reset");
        assertThat(json.get("gone").items())
                .map(frame -> frame.get("function").text())
                .containsExactly("toy_reset");
        assertThat(ran.prose())
                .containsSubsequence(
                        "4 commits",
                        "Return more toy_poll",
                        "Clear first toy_close",
                        "Count up toy_count",
                        "Rename reset toy_reset",
                        "No longer in their file: toy_reset src/toy.c",
                        "Not watched",
                        "toy_open")
                .doesNotContain("Touch a caller", "Reword", "Indent");
    }

    @Test
    void aCheckoutAtThePinHasNotDrifted() {
        assertThat(epsim("drift", "toy", "--source", path("upstream")).prose())
                .contains("0 commits")
                .doesNotContain("No longer");
    }

    @Test
    void theWrongFolderIsNamed() {
        assertRefused(epsim("drift", "toy", "--source", path("absent")), "absent", "clone");
        assertRefused(epsim("drift", "toy", "--source", path("upstream"), "--since", "9.9"), "does not have 9.9");
    }

    private void commit(String subject, String from, String to) throws Exception {
        source = source.replace(from, to);
        write("upstream/src/toy.c", source);
        git("add", ".");
        git(
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.invalid",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "--quiet",
                "-m",
                subject);
    }

    private void git(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("git", "-C", path("upstream")));
        command.addAll(List.of(arguments));
        Programs.run(command, folder.resolve("log"));
    }
}
