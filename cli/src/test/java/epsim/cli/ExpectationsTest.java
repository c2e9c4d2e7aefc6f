package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpectationsTest extends CommandFixture {
    private static final String EXPECT_DOUBLE_FREE = "expect: [{kind: double-free, stack: [toy_free_twice]}]\n";

    @Test
    void aFindingThatSharesItsCauseWithAnEntryIsExpectedToo() {
        Ran ran = epsim("run", write("race.yaml", RACE + EXPECT_RACE));

        assertThat(ran.status()).isZero();
        assertThat(ran.prose()).contains("cause 1 (expected)", "toy_read_count", "AS EXPECTED");
    }

    @Test
    void aFindingWithAnotherCauseFails() {
        Ran ran = epsim("run", write("both.yaml", RACE + "teardown: [toy-free-twice]\n" + EXPECT_RACE));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose()).contains("cause 2 (expected)", "FAILED: double-free in toy_free_twice.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{kind: spin, stack: [toy_poll]}",
                "{kind: use-after-free, stack: [toy_poll, toy_read_status]}",
                "{kind: use-after-free, message: no such words}",
                "{exit: quit}"
            })
    void anEntryThatNoRunShowsFails(String entry) {
        Ran ran = epsim("run", write("race.yaml", RACE + EXPECT_RACE + "  - " + entry + "\n"));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose()).contains("Expected, and not seen: ", "FAILED: 1 unmet expectation.");
    }

    @Test
    void withItsFixAnEntryIsNoLongerExpected() {
        String race = write("race.yaml", RACE + EXPECT_RACE);
        String wrong = write("wrong.yaml", RACE + EXPECT_RACE.replace("lock-close", "flag-first"));

        assertThat(epsim("run", race, "--with-fix", "ccccccc33").status()).isZero();
        assertThat(epsim("run", wrong, "--with-fix", "flag-first").status()).isEqualTo(1);
    }

    @Test
    void anEntryWithAListIsExpectedUntilAllOfItIsThere() {
        String leak = write(
                "leak.yaml",
                steps("1.0.0", "toy-buffers") + "expect: [{kind: leak, unless-fixed: [free-tx, free-rx]}]\n");

        assertThat(epsim("run", leak, "--provider-version", "1.1.0").prose()).contains("AS EXPECTED");
        assertThat(epsim("run", leak, "--provider-version", "1.2.0").prose()).contains("CLEAN");
    }

    @Test
    void underAnotherVersionOnlyTheCauseIsChecked() {
        String race = write("race.yaml", RACE + EXPECT_RACE.replace("toy_read_status", "toy_renamed"));

        assertThat(epsim("run", race).status()).isEqualTo(1);
        assertThat(epsim("run", race, "--provider-version", "1.1.0").status()).isZero();
    }

    @Test
    void anOpenBugIsAlwaysExpected() {
        String open = write("open.yaml", steps("1.0.0", "toy-free-twice") + EXPECT_DOUBLE_FREE);

        assertThat(epsim("run", open).status()).isZero();
        assertThat(epsim("run", open, "--provider-version", "latest").status()).isZero();
    }

    @Test
    void onlyAWholeSweepCanMissAnEntry() {
        String quiet = write("quiet.yaml", steps("1.0.0", "toy-count") + EXPECT_DOUBLE_FREE);

        assertThat(epsim("replay", quiet, "--seed", "1").status()).isZero();
        assertThat(epsim("run", quiet, "--shard", "1/2").status()).isZero();
        assertThat(epsim("run", quiet, "--shard", "2/2").status()).isZero();
        assertThat(epsim("merge", path("out")).status()).isEqualTo(1);
    }
}
