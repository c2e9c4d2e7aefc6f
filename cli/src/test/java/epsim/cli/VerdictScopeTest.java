package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.models.Parameter;
import epsim.models.internal.catalogue.Providers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictScopeTest extends CommandFixture {
    private static final String FORGETFUL = """
            format: 1
            provider: tcp
            seeds: 2
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - repeat: {times: 2, steps: [{endpoint: {name: ep, domain: dom, cq: cq}}]}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"run", "prove"})
    void itNamesWhatEpsimClosed(String command) {
        Ran ran = epsim(command, write("open.yaml", FORGETFUL), "--json", path("report.json"));

        assertThat(ran.status()).isZero();
        assertThat(ran.prose()).contains("The application left cq, dom", "epsim closed them");
        assertThat(scenarioIn("report.json").get("closedForApplication").texts())
                .containsExactly("cq", "dom", "ep");
    }

    @Test
    void itIsSilentIfTheApplicationClosesEverything() {
        String tidy = FORGETFUL.replace("times: 2", "times: 1") + "teardown: [close: ep, close: cq, close: dom]\n";
        assertThat(epsim("run", write("tidy.yaml", tidy)).prose())
                .contains("CLEAN")
                .doesNotContain("epsim closed");
    }

    @Test
    void itNamesASettingUnlessItHasTheRealValue() {
        String scenario =
                "format: 1\nprovider: extrae\nseeds: 1\nsetup: [run-constructors]\nsettings: {stack-size: %s}\n";

        assertThat(epsim("run", write("small.yaml", scenario.formatted("16KiB")), "--json", path("report.json"))
                        .prose())
                .contains("stack-size is 16KiB (really 8MiB)");
        assertThat(scenarioIn("report.json").get("departures").items())
                .extracting(item -> item.get("real").text())
                .containsExactly("8MiB");
        assertThat(epsim("run", write("real.yaml", scenario.formatted("8192KiB")))
                        .prose())
                .contains("CLEAN")
                .doesNotContain("really");
    }

    @Test
    void everyRealValueBelongsToASetting() {
        assertThat(Providers.load().all())
                .allSatisfy(provider -> assertThat(provider.settings())
                        .extracting(Parameter::name)
                        .containsAll(provider.realSettings().keySet()));
    }
}
