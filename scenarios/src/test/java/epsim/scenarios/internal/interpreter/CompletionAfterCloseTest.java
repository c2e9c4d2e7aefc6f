package epsim.scenarios.internal.interpreter;

import static epsim.scenarios.internal.interpreter.Played.steps;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Simulator;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rule C8 blames the provider for an entry only if close wrote it and the application had a right to be gone. */
class CompletionAfterCloseTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final String RECEIVING = """
            format: 1
            title: A receive is outstanding at the close
            provider: tcp
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - endpoint: {name: survivor, domain: dom, cq: cq}
              - endpoint: {name: ep, domain: dom, cq: cq}
              - receive: {name: rx, endpoint: ep}
            """;

    @ParameterizedTest
    @CsvSource({"1.17.0, ASAN", "1.17.0, GLIBC", "2.6.0, ASAN", "2.6.0, GLIBC"})
    void anEntryForAContextThatWasFreedAfterTheCloseIsABreach(String version, Options.Memory memory) {
        Played played = on(version, "close: ep", "free: rx", "poll: cq");

        assertThat(new Simulator(played.program(), Options.defaults().withMemory(memory))
                        .run(1)
                        .findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Finding.Kind.CONTRACT);
                    assertThat(finding.message()).contains("rule C8:");
                });
    }

    @Test
    void aLateEntryThatHarmsNobodyIsNoFinding() {
        on("2.6.0", "close: ep", "poll: cq", "free: rx").assertClean();
        on("2.6.0", "close: ep", "free: rx").assertClean();
    }

    @Test
    void anEntryFromBeforeTheCloseIsTheApplicationsToRead() {
        assertThat(on("2.6.0", "cancel: rx", "close: ep", "free: rx", "poll: cq")
                        .firstFinding()
                        .kind())
                .isEqualTo(Finding.Kind.USE_AFTER_FREE);
    }

    @Test
    void aContextThatWasFreedBeforeTheCloseIsTheApplicationsFault() {
        assertThat(on("2.6.0", "free: rx", "close: ep", "poll: cq")
                        .firstFinding()
                        .kind())
                .isEqualTo(Finding.Kind.USE_AFTER_FREE);
    }

    private static Played on(String version, String... rest) {
        Provider tcp = PROVIDERS.named("tcp");
        return new Played(Interpreter.program(
                new ScenarioLoader(PROVIDERS).load("receiving", RECEIVING + steps(rest)),
                tcp,
                PROVIDERS.catalogue(tcp).revision(version).build()));
    }
}
