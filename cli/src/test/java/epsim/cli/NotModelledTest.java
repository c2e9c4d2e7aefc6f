package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.History;
import epsim.models.internal.catalogue.Providers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user is told who names a real release or call that no model has. */
class NotModelledTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        efa    | 2.7.0        | came out on 2026-09-18, after the source | is 2.6.0, and after that 'main'.
        rxm    | v2.7         | which ends on 2026-08-21                 | is 2.6.0.
        efa    | 3            | no such release in the source            | is 2.6.0
        efa    | 1.4.2        | release 1.4.2. The nearest               | is 2.1.0.
        efa    | 1.17.0       | release 1.17.0. The nearest              | is 2.1.0.
        tcp    | 1.9.1        | release 1.9.1. The nearest               | are 1.7.2 and 1.11.0.
        tcp    | 2.4.1        | no such release in the source            | are 2.4.0 and 2.5.0.
        efa    | 2.1.0amzn5.0 | only upstream's final releases           | is 2.1.0.
        ucp    | 1.10.1       | release 1.10.1. The nearest              | are 1.8.0 and 1.11.0.
        uct    | 1.2.2        | release 1.2.2. The nearest               | is 1.11.0.
        extrae | 3.4          | release 3.4.0. The nearest               | is 4.0.0.
        psm3   | 0123456789ab | the commit 0123456789ab                  | git describe
        """)
    void aReleaseGetsTheNearestThatIsCovered(String provider, String version, String why, String nearest) {
        Ran ran = epsim("list", provider, "--provider-version", version);

        assertRefused(ran, "the " + provider + " model does not cover", why, nearest);
        assertThat(ran.err()).doesNotContain("Did you mean");
    }

    @Test
    void aMisspeltWordIsStillCorrected() {
        assertRefused(epsim("list", "efa", "--provider-version", "lastest"), "Did you mean 'latest'?");
        assertRefused(
                epsim("run", write("a.yaml", "format: 1\nprovider: tcp\nsetup: [recieve]")), "Did you mean 'receive'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        tcp | fi_send           | fi_send is made by the step 'send'.
        tcp | FI_CQ_SREAD()     | made by the step 'poll'.
        efa | recv              | fi_recv is made by the step 'receive'.
        efa | writev            | fi_writev is not modelled. The nearest step that is modelled is 'write'.
        efa | inject            | fi_inject is made by the step 'send'.
        rxm | counters          | fi_cntr_open is made by the step 'counter'.
        rxm | fi_fetch_atomic   | fi_fetch_atomic is not modelled
        tcp | fi_freeinfo       | a scenario needs none
        tcp | ucp_put_nbx       | belongs to UCP, and this provider to libfabric
        ucp | ucp_ep_close_nbx  | made by the step 'ep-close'.
        ucp | get-nbi           | ucp_get_nbi is not modelled. The nearest step that is modelled is 'get'.
        ucp | stream-send       | ucp_stream_send is not modelled. The nearest step that is modelled is 'tag-send'.
        ucp | inject            | unknown step 'inject'
        """)
    void aCallGetsItsStepOrTheNearest(String provider, String word, String advice) {
        String file = write("app.yaml", "format: 1\nprovider: " + provider + "\nsetup:\n  - " + word + ": x\n");

        assertRefused(epsim("run", file), "app.yaml:4:5", advice);
    }

    @Test
    void listAndTheManualGiveTheCataloguesDates() throws Exception {
        assertThat(epsim("list", "efa").prose())
                .contains(
                        "latest 2.6.0 (2026-06-20)",
                        "main af8ddbe92 (2026-08-21)",
                        "open bugs are as of 2026-08-21",
                        "2.7.0 came out on 2026-09-18");
        assertThat(epsim("list", "scenarios").prose()).contains("open upstream on 2026-08-21");
        String manual = Files.readString(Path.of("../docs/commands.md"));
        Providers providers = Providers.load();
        for (String name : List.of("efa", "ucp", "uct", "ucs", "extrae")) {
            Provider provider = providers.named(name);
            Catalogue catalogue = providers.catalogue(provider);
            History history = catalogue.history();
            assertThat(manual)
                    .contains(
                            catalogue.latest() + ", of " + history.latestDate().orElseThrow() + " | "
                                    + history.sourceDate().orElseThrow());
            history.newer().forEach(newer -> assertThat(manual).contains(newer.version() + ", of " + newer.date()));
        }
    }

    @Test
    void anotherVersionCanBeChosenWhateverTheFileNames() {
        String file = write("race.yaml", RACE.replace("1.0.0", "9.9.0\nwith-fixes: [from-the-future]") + EXPECT_RACE);

        assertRefused(epsim("run", file), "race.yaml:4:10", "does not cover release 9.9.0");
        assertThat(epsim("versions", file).status()).isZero();
        assertThat(epsim("run", file, "--provider-version", "1.0.0", "--shard", "1/1")
                        .status())
                .isZero();
        assertThat(epsim("merge", path("out"), "--json", path("all.json")).status())
                .isZero();
        String saved = scenarioIn("all.json")
                .get("findings")
                .items()
                .get(0)
                .get("replayFile")
                .text();
        assertThat(epsim("replay", saved).prose()).contains("toy_poll");
    }

    @Test
    void versionsStartsFromAReleaseThatLacksACallAndEndsWithTheNewerOnes() {
        String file = write("rdm.yaml", """
            format: 1
            provider: tcp
            version: 1.7.0
            setup: [domain: d, cq: {name: q, domain: d}, endpoint: {name: e, domain: d, cq: q, type: rdm}]
            """);

        Ran ran = epsim("versions", file, "--seeds", "1");

        assertThat(ran.status()).isZero();
        assertThat(ran.prose()).contains("has no rdm endpoints").containsPattern("2\\.7\\.0 not covered");
    }

    @Test
    void everyBadFileIsReportedAtOnce() {
        write("all/a.yaml", steps("latest", "toy-cuont"));
        write("all/b.yaml", steps("latest", "toy-count"));
        write("all/deeper/c.yaml", steps("9.9", "toy-count"));
        write("all/d.yaml", "format: [");

        Ran ran = epsim("run", path("all"), path("absent.yaml"));

        assertRefused(ran, "4 mistakes", "a.yaml:6:", "c.yaml:3:", "d.yaml:1:", "absent.yaml");
        assertThat(ran.out()).isEmpty();
    }
}
