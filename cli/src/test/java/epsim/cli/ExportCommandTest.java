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
    void aModelThatIsNoLibfabricIsRefused() {
        Ran ran = epsim("export", write("race.yaml", RACE));

        assertRefused(ran, "race.yaml", "only libfabric's calls can be exported");
        assertThat(ran.out()).isEmpty();
    }
}
