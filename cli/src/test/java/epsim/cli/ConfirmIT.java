package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code confirm} on real libraries. */
@Tag("deep")
class ConfirmIT extends CommandFixture {
    /** Threads, a peer and a blocking read, with nothing wrong. Every detector must stay silent on it. */
    private static final String HARMLESS = """
            format: 1
            provider: rxm
            seeds: 20
            peers:
              remote:
                steps:
                  - wait: greeted
                  - send: {to: ep, size: 64KiB}
            setup:
              - domain: {name: dom}
              - cq: {name: cq, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq}
            threads:
              app:
                - receive: {name: answer, endpoint: ep, size: 64KiB}
                - send: {name: hello, endpoint: ep, to: remote}
                - wait: hello
                - signal: greeted
                - wait: answer
              poller:
                - poll: {cq: cq, until: app}
            """;

    @BeforeEach
    void findTools() throws Exception {
        Programs.require("cc");
        Programs.require("valgrind");
        List<String> header = List.of("cc", "-fsyntax-only", "-include", "rdma/fabric.h", "-xc", "/dev/null");
        assumeTrue(
                Programs.finish(Programs.start(header, folder.resolve("header.txt"))) == 0,
                "libfabric's headers are not installed");
        environment = Map.of("PATH", System.getenv("PATH"));
    }

    static String library(String release) {
        Optional<String> prefix = Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv().getOrDefault("EPSIM_LIBFABRIC", ""))
                .map(folder -> Path.of(folder).resolveSibling("libfabric-" + release))
                .filter(Files::isDirectory)
                .map(Path::toString)
                .findFirst();
        assumeTrue(prefix.isPresent(), "there is no libfabric-" + release + " in or beside EPSIM_LIBFABRIC");
        return prefix.get();
    }

    private JsonValue confirm(int status, String verdict, String scenario, String... options) {
        List<String> arguments = new ArrayList<>(List.of("confirm", scenario, "--json", path("result.json")));
        arguments.addAll(List.of(options));
        Ran ran = epsim(arguments.toArray(String[]::new));
        assertThat(ran.status()).as(ran.out() + ran.err()).isEqualTo(status);
        assertThat(ran.out()).contains("\n" + verdict + ": ");
        JsonValue result = JsonFile.read(folder.resolve("result.json"))
                .get("confirmations")
                .items()
                .get(0);
        assertThat(result.get("verdict").text()).isEqualTo(verdict);
        assertThat(ProcessHandle.current().descendants()).isEmpty();
        return result;
    }

    /** Each finding with that verdict, as its kind and the functions of its real stack. */
    private static List<String> findings(JsonValue result, String verdict) {
        return result.get("findings").items().stream()
                .filter(finding -> finding.get("verdict").text().equals(verdict))
                .map(finding -> finding.get("kind").text() + " "
                        + finding.get("realStack")
                                .items(frame -> frame.get("function").text()))
                .toList();
    }

    /** One scenario for each thing that the scheduler can make happen or see. */
    @ParameterizedTest
    @CsvSource({
        "efa-message-during-close,        2.6.0, null-dereference, efa_rdm_pke_proc_msgrtm",
        "efa-failed-enable-stays-enabled, 2.6.0, null-dereference, efa_rdm_pke_recvv",
        "efa-data-during-close,           2.6.0, double-free,      efa_rdm_cq",
        "efa-stale-poll-list,             2.6.0, leak,             efa_rdm_ep_ctrl",
        "efa-busy-av-close,               2.6.0, contract,         ''",
        "rxm-failed-enable-double-close,  2.6.0, use-after-free,   rxm_ep_close",
        "rxm-rendezvous-keeps-domain,     2.6.0, assertion,        ''",
        "tcp-saved-msg-double-free,       2.6.0, double-free,      xnet_srx_close",
        "util-cq-signal-lost,             2.6.0, hang,             ofi_cq_sreadfrom",
        "efa-close-many-endpoints,        2.2.0, spin,             efa_rdm_ep_close"
    })
    void theLibraryFailsAsTheModelDoes(String scenario, String release, String kind, String function) {
        JsonValue result = confirm(0, "confirmed", scenario, "--libfabric", library(release));

        assertThat(result.get("library").get("version").text()).isEqualTo(release);
        assertThat(findings(result, "confirmed")).anyMatch(found -> found.startsWith(kind) && found.contains(function));
    }

    @Test
    void aHarmlessApplicationIsClean() {
        JsonValue result = confirm(0, "clean", write("app.yaml", HARMLESS), "--libfabric", library("2.6.0"));

        assertThat(result.get("runs").number(0, 1000)).isGreaterThan(5);
    }

    @Test
    void aThreadingLevelThatTheLibraryRefusesIsRaisedAndNoted() {
        String scenario =
                "format: 1\nprovider: rxm\nseeds: 2\nsetup: [domain: {name: dom, threading: fid}, close: dom]\n";

        JsonValue result = confirm(0, "clean", write("app.yaml", scenario), "--libfabric", library("2.6.0"));

        assertThat(result.get("notes").texts()).anyMatch(note -> note.contains("asks for safe"));
    }

    @Test
    void aLibraryThatHasTheFixDoesNotReproduce() {
        JsonValue result = confirm(
                3,
                "not-reproduced",
                "efa-failed-enable-deadlock",
                "--libfabric",
                library("2.6.0"),
                "--provider-version",
                "2.4.0",
                "--junit",
                path("junit.xml"));

        assertThat(findings(result, "not-reproduced")).containsExactly("deadlock []");
        assertThat(read("junit.xml")).contains("errors=\"1\"");
    }

    @Test
    void aLibraryThatLacksTheModelsFixDiffers() {
        JsonValue result = confirm(
                1,
                "differs",
                "rxm-poll-before-enable",
                "--libfabric",
                library("2.6.0"),
                "--with-fix",
                "progress-waits-for-enable");

        assertThat(findings(result, "differs")).singleElement().asString().startsWith("null-dereference [");
    }

    @Test
    void aSavedFailureGivesAReproducerThatStandsAlone() throws Exception {
        String prefix = library("2.6.0");
        epsim("run", "rxm-insert-during-close");
        String saved;
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            saved = files.map(Path::toString).sorted().findFirst().orElseThrow();
        }

        confirm(0, "confirmed", saved, "--libfabric", prefix, "--report", path("an issue"), "--logs", path("logs"));
        int status = Programs.finish(
                Programs.start(List.of("sh", path("an issue/run.sh"), prefix), folder.resolve("alone.txt")));

        assertThat(status).isEqualTo(1);
        assertThat(read("alone.txt")).contains("rxm_av_insert");
        assertThat(read("an issue/README.md")).contains("rxm_av_insert", "2.6.0", "## Releases");
        assertThat(read("logs/001-fenced.plan")).contains("fi_av_insert");
    }

    /** Debian's is stripped. This bug is in rxm's own thread, up to 1.17. */
    @Test
    void theSystemsLibraryIsTheDefault() {
        Ran ran = epsim("confirm", "rxm-close-wakeup-stolen", "--json", path("result.json"));

        assumeTrue(ran.out().contains("Library: libfabric 1.17."), "the system's libfabric is not 1.17");
        assertThat(ran.prose()).contains("hang in util_wait_fd_run", "has no symbol table", " confirmed: the library");
        assertThat(findings(
                        JsonFile.read(folder.resolve("result.json"))
                                .get("confirmations")
                                .items()
                                .get(0),
                        "confirmed"))
                .contains("hang []");
    }

    @Test
    void aMissingValgrindIsNamed() throws IOException {
        Path tools = Files.createDirectory(folder.resolve("bin"));
        for (String tool : List.of("cc", "nm", "as", "ld")) {
            Path real = Splitter.on(File.pathSeparator)
                    .splitToStream(System.getenv("PATH"))
                    .map(place -> Path.of(place, tool))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow();
            Files.createSymbolicLink(tools.resolve(tool), real);
        }
        environment = Map.of("PATH", tools.toString());

        assertRefused(epsim("confirm", "rxm-poll-before-enable", "--libfabric", library("2.6.0")), "Install valgrind");
    }
}
