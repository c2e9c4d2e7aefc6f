package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExportCommandTest extends CommandFixture {
    @Test
    void theProgramGoesToStandardOutputAndItsLimitsToStandardError() {
        String file =
                write("app.yaml", "format: 1\nprovider: tcp\nsetup: [{domain: dom}]\nfaults: [allocation-fails]\n");

        Ran ran = epsim("export", file, "--provider", "rxm");

        assertThat(ran.out()).startsWith("/*").contains("int main(", ".provider = \"tcp;ofi_rxm\"");
        assertThat(ran.err()).contains("allocation-fails cannot be injected", "cc -g -pthread reproducer.c -lfabric");
        assertThat(ran.status()).isZero();
    }

    @Test
    void aScenarioOfUcpBecomesAProgramForUcx() {
        Ran ran = epsim("export", "ucp-discard-out-of-memory");

        assertThat(ran.out())
                .contains("STEP(tag_send, ANY, .ep = \"ep\", .request_name = \"sent\");", "kill_peer(\"remote\");")
                .contains("setenv(\"UCX_NET_DEVICES\", \"lo\", true)");
        assertThat(ran.err()).contains("allocation-fails cannot be injected", "one lane and not 2", "-lucp");
        assertThat(ran.status()).isZero();
    }

    @Test
    void aRestartCannotBeExportedForUcx() {
        String file = write(
                "app.yaml", "format: 1\nprovider: ucp\npeers: [p]\nsetup: [init: c]\nfaults: [peer-restarts: p]\n");

        assertRefused(epsim("export", file), "app.yaml", "'peer-restarts' cannot be exported for UCX");
    }

    @Test
    void aModelThatIsNoLibfabricIsRefused() {
        Ran ran = epsim("export", write("race.yaml", RACE));

        assertRefused(ran, "race.yaml", "only libfabric's calls can be exported");
        assertThat(ran.out()).isEmpty();
    }
}
