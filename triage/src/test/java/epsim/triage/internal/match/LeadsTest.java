package epsim.triage.internal.match;

import static epsim.triage.internal.match.SmallIndex.frames;
import static epsim.triage.internal.match.SmallIndex.useAfterFree;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.models.internal.catalogue.Version;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadsTest {
    private static final String SEGFAULT = "Program received signal SIGSEGV, Segmentation fault.\n";
    private static final String CRASH = SEGFAULT + frames("dlist_remove pump_drop pump_stop fi_close app_end");

    private static final UpstreamFixes FIXES = UpstreamFixes.read("example/libfabric", """
            format 1
            through 9999999
            1111111|pump|use-after-free|1.0.0|1.1.2,1.2.0|ep.c:pump_drop||A dropped entry stayed listed
            2222222|pump|leak|1.0.0|1.3.0|ep.c:pump_drop||A dropped entry kept its buffer
            3333333|pump|double-free|1.0.0|1.3.0|ep.c:pump_stop||Stopping twice freed twice
            4444444|pump|assertion|1.0.0||cq.c:valve_flush|valve_check|A flush left a count behind
            5555555|pump|crash|1.0.0|1.3.0|av.c:gauge_read||Nothing to do with the rest
            """);

    @Test
    void ranksByNearnessAndByTheKindOfFailure() throws IOException {
        assertThat(leads(CRASH)).containsExactly("1111111", "3333333", "2222222");
        assertThat(leads("Direct leak of 8 byte(s)\n" + frames("malloc pump_drop pump_stop")))
                .startsWith("2222222");
    }

    @Test
    void datesALogByTheNamesOfItsFunctions() {
        Era old = Era.of("libfabric", Set.of("tcpx_ep_close", "app_end"));
        Era recent = Era.of("libfabric", Set.of("efa_rdm_ep_close"));
        UpstreamFix early = FIXES.fixes().get(0);

        assertThat(old.last()).isEqualTo(Version.parse("1.17.1"));
        assertThat(recent).isEqualTo(new Era(Version.parse("1.19.0"), Optional.empty()));
        assertThat(recent.fit(early))
                .isLessThan(Era.of("libfabric", Set.of("app_end")).fit(early));
    }

    @Test
    void takesTheFreeAsAClue() throws IOException {
        assertThat(leads(useAfterFree("app_touch main", "free gauge_read", "malloc pump_stop")))
                .startsWith("5555555");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            libfabric 1.1.1                                | true
            libfabric 1.1.2                                | false
            * **Libfabric Version:** v1.2.0                | false
            from /opt/libfabric-1.2.1/lib                  | false
            libfabric v1.2.0rc1                            | true
            from /usr/lib/libfabric.so.1.20.0              | true
            It may be fixed in libfabric 1.2.0             | true
            libfabric 1.2.0 on one node, libfabric 1.1.0   | true
            UCX version: 1.2.0                             | true
            """)
    void leavesOutWhatTheLogsReleaseHas(String remark, boolean offered) throws IOException {
        assertThat(leads(remark + "\n" + CRASH).contains("1111111")).isEqualTo(offered);
    }

    @Test
    void prefersTheUsersVersionToTheLogs() throws IOException {
        Triage triage = triage("libfabric 1.0.0\n" + CRASH, Version.parse("1.2.0"));

        assertThat(triage.leads()).extracting(lead -> lead.fix().commit()).containsExactly("3333333", "2222222");
        assertThat(TriageText.render("log", triage, "epsim")).contains("fixes that are in libfabric 1.2.0.");
    }

    @Test
    void doubtsAMatchWhoseFixTheReleaseHas() throws IOException {
        String log = frames("ring_op_error ring_pkt_error ring_poll");

        assertThat(triage(log, Version.parse("1.2.0")).matches().get(0).isStrong())
                .isTrue();
        assertThat(TriageText.render("log", triage(log, Version.parse("1.2.1")), "epsim"))
                .contains("Weak match", "already has the fix");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            app: src/cq.c:10: valve_check: Assertion `count == 0' failed.                | 4444444
            [node:1:0:1]   av.c:10  Assertion `count == 0' failed                        | 5555555
            Assertion failed: (n == 0), function gauge_read, file src/other.c, line 10.  | 5555555
            It dies in `gauge_read`, which valve_flush calls.                            | 5555555
            gauge_read: Assertion `count == 0` failed.                                   | 5555555
            It dies in `gauge_read`.                                                     |
            It dies in my_reader, which my_main calls.                                   |
            app: src/app.c:10: app_run: Assertion `count == 0' failed.                   |
            """)
    void needsNoStack(String text, String first) throws IOException {
        assertThat(leads(text).stream().findFirst()).isEqualTo(Optional.ofNullable(first));
    }

    @Test
    void offersNothingForAStrongMatchOrAnotherProgram() throws IOException {
        assertThat(leads(frames("ring_op_error ring_pkt_error pump_drop"))).isEmpty();
        assertThat(leads(SEGFAULT + frames("memcpy app_copy fi_close main"))).isEmpty();
    }

    @Test
    void keepsLeadsApartFromMatches() throws IOException {
        Triage triage = triage(CRASH, Optional.empty());

        assertThat(TriageText.render("log", triage, "epsim")).startsWith("""
                log: 1 stack; no known bug matches.

                Leads, which are not matches: upstream fixes near the place of the failure, the likeliest first.

                  1111111 (pump, use-after-free): A dropped entry stayed listed
                    Why       It changed pump_drop
                    Fixed in  1.1.2 and 1.2.0
                    Commit    https://github.com/example/libfabric/commit/1111111
                """);
        assertThat(TriageJson.render(triage, "epsim").toJson())
                .containsSubsequence(
                        "\"matches\": []", "\"leads\"", "\"commit\": \"1111111\"", "\"fixedIn\": \"1.1.2\"");
    }

    private static Triage triage(String log, Optional<Version> version) throws IOException {
        return Triage.of(SmallIndex.read(log), SmallIndex.INDEX, List.of(FIXES), version);
    }

    private static List<String> leads(String log) throws IOException {
        return triage(log, Optional.empty()).leads().stream()
                .map(lead -> lead.fix().commit())
                .toList();
    }
}
