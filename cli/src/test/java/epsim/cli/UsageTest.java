package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.cli.internal.Epsim;
import epsim.cli.internal.Host;
import epsim.scenarios.internal.bundled.Bundled;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "threads: | threds: | race.yaml:8:1: | threads",
                "toy-close | toy-clos | race.yaml:10:12: | toy-close",
                "seeds: 120 | seeds: many        | race.yaml:6:8:   | number",
                "seeds: 120 | seeds: 999999999999999999 | race.yaml:6:8: | number from 1 to"
            })
    void aMistakeInAScenarioGivesItsPlaceAndWhatWasMeant(String right, String wrong, String place, String hint) {
        assertRefused(epsim("run", write("race.yaml", RACE.replace(right, wrong))), place, hint);
    }

    @ParameterizedTest
    @CsvSource({
        "--seeds, 0, whole number from 1",
        "--jobs, many, whole number from 1",
        "--time, 5 days, such as 500ms",
        "--shard, 3/2, shard 3 of 2",
        "--shard, 3, I/N",
        "--memory, tsan, 'one of any, asan, glibc'",
        "--time, 5u, such as 500ms",
        "--with-fix, lock-clos, lock-close",
        "--provider-version, 0.9.0, does not cover",
        "--provider, toi, toy",
        "--model-path, nowhere.jar, no such file",
        "--seedz, 3, --seeds"
    })
    void aBadOptionSaysWhatIsAllowed(String option, String value, String hint) {
        assertRefused(epsim("run", write("race.yaml", RACE), option, value), hint);
    }

    @Test
    void anUnknownCommandOrScenarioGetsTheNearestName() {
        String bundled = Bundled.names().get(0);

        assertRefused(asTyped(List.of("repaly")), "replay");
        assertRefused(epsim("run", bundled + "x"), "Did you mean '" + bundled + "'?");
        assertRefused(epsim("run", path("absent.yaml")), "no such file");
    }

    @Test
    void helpIsNoErrorButNoCommandIs() {
        assertThat(asTyped(List.of()).status()).isEqualTo(2);
        assertThat(asTyped(List.of("--help")).out()).contains("run", "replay", "Exit status");
        assertThat(asTyped(List.of("run", "--help")).out()).contains("--seeds", "--junit");
        assertThat(asTyped(List.of("--version")).out()).startsWith("epsim ");
    }

    @Test
    void listShowsScenariosProvidersAndFixes() {
        String bundled = Bundled.names().get(0);

        assertThat(epsim("list").prose()).contains(bundled, "toy One connection", "lock-close (ccccccc33)");
        assertThat(epsim("list", "toy").prose()).contains("releases 1.0.0, 1.1.0", "laps 10", "link-down");
        assertThat(epsim("list", bundled).out()).contains("format: 1");
        assertRefused(epsim("list", "fixs"), "fixes");
    }

    @Test
    void newWritesAFileThatRunsAndNeverOverwritesOne() {
        assertThat(epsim("new", path("mine.yaml")).status()).isZero();
        assertThat(read("mine.yaml")).doesNotContainPattern("(?m)^expect");
        assertThat(epsim("run", path("mine.yaml"), "--seeds", "10").status()).isZero();

        assertRefused(epsim("new", write("kept.yaml", "mine")), "exists already");
        assertThat(read("kept.yaml")).isEqualTo("mine");
    }

    @ParameterizedTest
    @CsvSource({"hunt, --provider", "versions, --provider-version", "prove, --switch-at", "export, --memory"})
    void anOptionThatWouldMeanNothingIsNeitherListedNorAccepted(String command, String option) {
        assertThat(asTyped(List.of(command, "--help")).out())
                .contains("--with-fix")
                .doesNotContain(option + "=");
        assertRefused(epsim(command, "toy", option, "any"), "Unknown option", option);
    }

    @Test
    void aReportNeverOverwritesAScenarioOrAnotherReport() {
        String first = write("a.yaml", RACE);

        assertRefused(epsim("run", "--json", first, write("b.yaml", RACE)), "a.yaml is a scenario's name");
        assertThat(read("a.yaml")).isEqualTo(RACE);
        assertRefused(epsim("run", first, "--json", path("r"), "--html", path("r")), "two reports", path("r"));
        assertRefused(epsim("run", first, "--json", "-", "--junit", "-"), "two reports", "standard output");
    }

    @Test
    void aStandardOutputThatTakesNothingIsAnError() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();
        StringWriter err = new StringWriter();

        Host host = Host.embedded(InputStream.nullInputStream(), closed, new PrintWriter(err), environment);

        assertThat(Epsim.run(host, "new")).isEqualTo(2);
        assertThat(err.toString()).contains("cannot write to standard output");
    }
}
