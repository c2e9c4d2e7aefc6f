package epsim.upstream.internal.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixHistoryIT {
    @TempDir
    private Path folder;

    @BeforeEach
    void makeUpstream() throws IOException {
        try {
            git("init", "--quiet");
        } catch (BadInputException e) {
            Assumptions.abort(e.getMessage());
        }
        commit("Start", "1", "1");
        git("tag", "v1.0.0");
        git("checkout", "--quiet", "-b", "stable");
        commit("Fix a double free in close\n\nA backport.", "2", "1");
        git("tag", "v1.0.1");
        git("checkout", "--quiet", "-");
        commit("Fix a double free in close\n\nIt showed in toy_poll.", "2", "1");
        commit("Go faster", "2", "2");
        git("tag", "v1.1.0rc1");
        commit("Avoid a copy", "2", "3");
        commit("End a hang in open", "2", "4");
    }

    @Test
    void readsEachFixWithItsFunctionsAndReleases() {
        assertThat(FixHistory.withBundled(folder).get(0).fixes())
                .map(fix -> fix.kind() + " " + fix.component() + " " + fix.functions() + fix.named() + fix.releases())
                .containsExactly(
                        "DOUBLE_FREE toy [toy_close][toy_poll][1.0.1, 1.1.0]",
                        "UNKNOWN toy [toy_ep_t_init][][]",
                        "HANG toy [toy_ep_t_init][][]");
    }

    @Test
    void findsTheFixesThatAListLacks() {
        Checkout checkout = new Checkout(folder);
        List<UpstreamFix> all = FixHistory.unlisted(checkout, new UpstreamFixes("", "", List.of()), "v1.0.0");

        assertThat(all).map(UpstreamFix::summary).containsExactly("Fix a double free in close", "End a hang in open");
        assertThat(FixHistory.unlisted(checkout, new UpstreamFixes("", "", all.subList(0, 1)), "v1.0.0"))
                .isEqualTo(all.subList(1, 2));
    }

    @Test
    void namesAFolderThatIsNoClone() {
        assertThatThrownBy(() -> FixHistory.withBundled(folder.resolve("absent")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("absent", "clone");
    }

    private void commit(String message, String inClose, String inInit) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("prov/toy")).resolve("toy.c"), """
                static int toy_close(struct toy *toy)
                {
                out:
                    return %s;
                }

                UCS_CLASS_INIT_FUNC(toy_ep_t, int flags)
                {
                    return %s;
                }
                """.formatted(inClose, inInit));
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
                message);
    }

    private void git(String... arguments) {
        new Checkout(folder).lines(arguments);
    }
}
