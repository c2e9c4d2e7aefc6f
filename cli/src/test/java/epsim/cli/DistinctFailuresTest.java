package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import org.junit.jupiter.api.Test;

/** Accepting one failure accepts no other. */
class DistinctFailuresTest extends CommandFixture {
    private static final String OPENING = """
            format: 1
            provider: %s
            seeds: 40
            peers: [b]
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq}
            """;

    private static final String TWO_MISUSES = OPENING.formatted("tcp") + """
              - buffer: {name: buf, size: 1k}
              - one-of:
                  - [{send: {endpoint: ep, to: b, buffer: buf}}, {free: buf}]
                  # A stored scenario has no comments.
                  - [{close: ep}, {close: ep}]
            """;

    private static final String TWO_HANGS = OPENING.formatted("rxm") + """
              - send: {endpoint: ep, to: b, size: 256KiB, name: s}
              - wait: s
              - receive: {endpoint: ep, name: r}
              - wait: r
            faults: [peer-dies: b]
            """;

    @Test
    void anAcceptedMisuseHidesNoOtherOnAnyBuild() {
        String file = write("two.yaml", TWO_MISUSES + "expect: [{kind: misuse, message: rule C0}]\n");
        Ran ran = epsim("run", file, "--json", path("report.json"));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose()).contains("FAILED: misuse in application (rule C10, at 'free: buf').", file + ":11");
        assertThat(scenarioIn("report.json").get("findings").items())
                .extracting(finding -> finding.get("detail").text() + " "
                        + finding.get("step").get("line").number(1, 99))
                .containsExactly("rule C10 11", "rule C0 13");
        assertThat(epsim("run", file, "--memory", "asan").status()).isEqualTo(1);
        assertThat(epsim("run", file, "--shard", "1/2").status()).isEqualTo(1);
    }

    @Test
    void aSavedFailureAndAShardPointIntoTheAuthorsFile() {
        String file = write("two.yaml", TWO_MISUSES);
        assertThat(epsim("run", file, "--shard", "1/1").status()).isEqualTo(1);
        assertThat(epsim("merge", path("out"), "--json", path("merged.json")).prose())
                .contains(file + ":13");

        JsonValue finding = scenarioIn("merged.json").get("findings").items().get(0);
        assertThat(epsim("replay", finding.get("replayFile").text()).prose())
                .contains("at " + file + ":" + finding.get("step").get("line").number(1, 99))
                .doesNotContain("differs");
    }

    @Test
    void anEntryWithoutAMessageAcceptsOneHang() {
        String known = "expect:\n  - {kind: hang, stack: [poll_loop]}\n";
        Ran ran = epsim("run", write("one.yaml", TWO_HANGS + known), "--seeds", "100");

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose())
                .contains("FAILED: hang in poll_loop (awaits a receive for which no peer has sent a message");
        String both = write("both.yaml", TWO_HANGS + known + "  - {kind: hang, message: \"'wait: r'\"}\n");
        assertThat(epsim("run", both, "--seeds", "100").status()).isZero();
    }

    @Test
    void aHarmlessBrokenInvariantJoinsNothing() {
        // On this release every completed send writes to a free slot of a pool.
        String file = write("benign.yaml", OPENING.formatted("efa") + """
                  - send: {endpoint: ep, to: b}
                  - wait: ep
                  - buffer: {name: buf, size: 8}
                  - one-of:
                      - [qp-start-fails, {endpoint: {name: e2, domain: dom, cq: cq}}]
                      - [{close: ep}, {close: ep}]
                      - [{free: buf}, {free: buf}]
                version: 2.4.0
                memory: asan
                expect: [{kind: deadlock, unless-fixed: failed-enable-keeps-lock}]
                """);

        assertThat(epsim("run", file, "--json", path("report.json")).status()).isEqualTo(1);
        assertThat(scenarioIn("report.json").get("causes").items())
                .extracting(cause ->
                        cause.get("expected").flag() + " " + cause.get("remedy").text())
                .containsExactly("false none-catalogued", "false none-catalogued", "true fixed");
    }

    @Test
    void crashesAfterOneInvariantAreTwoCausesIfAFixRemovesOnlySome() {
        String race = RACE.replace("[toy-open]", "[toy-unlink-twice, toy-open]");
        assertThat(epsim("run", write("one.yaml", race + EXPECT_RACE)).prose())
                .contains("First broken invariant: unlinks", "AS EXPECTED")
                .doesNotContain("cause 2");

        Ran ran = epsim("run", write("two.yaml", race + "teardown: [toy-free-twice]\n" + EXPECT_RACE));
        assertThat(ran.prose())
                .contains("FAILED: double-free in toy_free_twice.", "Removed by lock-close")
                .doesNotContain("cause 3");
    }

    /** The rare crash is a lesser one among those that follow the damage, and no fix removes it. */
    @Test
    void aRareCrashOfItsOwnDoesNotHideTheFixOfTheOthers() {
        String file = write("stray.yaml", """
                format: 1
                provider: toy
                version: 1.0.0
                seeds: 1500
                setup: [toy-damage, toy-rare-new, toy-hide]
                """);

        assertThat(epsim("run", file).prose())
                .contains(
                        "Cause 1: double-free in toy_hide",
                        "Removed by free-rx",
                        "Cause 2: double-free in toy_free_twice",
                        "Too rare to tell");
    }

    @Test
    void anAllowedCrashAfterExpectedDamageLeavesTheOthersToTheirFix() {
        String file = write("stray.yaml", """
                format: 1
                provider: toy
                version: 1.0.0
                seeds: 1500
                setup: [toy-damage, toy-rare-new, toy-hide]
                expect: [{kind: double-free, stack: [toy_hide], unless-fixed: free-rx}]
                allow: [{kind: double-free, stack: [toy_free_twice]}]
                """);

        assertThat(epsim("run", file).prose()).contains("Removed by free-rx", "Cause 2 (allowed)", "AS EXPECTED");
    }

    @Test
    void hangsAndMisusesOfAProvidersOwnStepsStayApart() {
        String file = write("ucp.yaml", """
      format: 1
      provider: ucp
      seeds: 30
      peers: [b]
      setup:
        - init: ctx
        - worker-create: {name: w, context: ctx}
        - ep-create: {name: ep, worker: w, to: b, err-mode: none}
        - one-of:
            - tag-recv: {worker: w}
            - worker-progress: {worker: w, until-error: ep}
            - ep-close: {ep: ep, force: true}
            - cleanup: ctx
      """);

        assertThat(epsim("run", file, "--json", path("report.json")).status()).isEqualTo(1);
        assertThat(scenarioIn("report.json").get("findings").items())
                .extracting(finding -> finding.get("step").get("line").number(1, 99) + " "
                        + finding.get("detail").text())
                .containsExactlyInAnyOrder(
                        "10 awaits a receive whose peer is alive",
                        "11 awaits the error of an endpoint whose peer is alive",
                        "12 rule U3",
                        "13 rule U13");
    }

    @Test
    void aFailureThatWasSavedWithoutItsDetailStillReplays() {
        epsim("run", write("two.yaml", TWO_MISUSES), "--json", path("report.json"));
        String saved = read(scenarioIn("report.json")
                .get("findings")
                .items()
                .get(0)
                .get("replayFile")
                .text());
        String older = saved.replaceAll("\"(detail|stepIdentity)\": \".*\",", "");

        assertThat(older).doesNotContain("detail");
        assertThat(epsim("replay", write("older.json", older)).prose())
                .contains("FAILED: misuse")
                .doesNotContain("differs");
        assertThat(epsim("replay", write("other.json", saved.replace("\"rule C", "\"rule X")))
                        .prose())
                .contains("differs");
    }
}
