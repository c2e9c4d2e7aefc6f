package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.load;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.upstream.internal.export.Installation.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs exported efa scenarios on the real provider and the software device. */
class SoftEfaIT {
    private static final String PATIENCE = "30";
    private static final int SCHEDULES = Integer.getInteger("epsim.schedules", 3);

    private static final String DIRECT_FILES = "../explore/src/test/resources/epsim/explore/internal/models/efa-direct";
    private static final String OPEN = """
        format: 1
        provider: efa
        peers: [remote]
        setup:
          - domain: {name: dom, resource-management: false}
          - cq: {name: cq, domain: dom}
        """;

    /** Ends the process if anything in it asks for a socket of a network. */
    private static final String NO_NETWORK = """
        int socket(int family, int type, int protocol)
        {
            if (family == AF_INET || family == AF_INET6)
                abort();
            return (int) syscall(SYS_socket, family, type, protocol);
        }
        """;

    @TempDir
    Path folder;

    private Installation library = Installation.SYSTEM;
    private String release = "";

    @BeforeEach
    void requireTheProvider() throws Exception {
        library = Iterables.getLast(Installation.withEfa());
        release = library.release(folder);
        library.requireVerbsHeaders(folder);
    }

    @Test
    void messagesArriveIntactWithNoNetwork() throws Exception {
        Ran ran = run(new Export(load(resource("efa-exchange.yaml"))).program() + NO_NETWORK);

        assertThat(ran.output())
                .contains("gets completion for two-windows", "long, 44440 bytes", "short, 100 bytes")
                .endsWith("round 1: passed\n");
        assertThat(ran.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void theDeviceFollowsTheModelsScheduleEventByEvent(String reorderReplies) throws Exception {
        ScenarioTarget model = Targets.withSettings(
                load(resource("efa-exchange.yaml") + "version: " + release), Map.of("reorder-replies", reorderReplies));
        Path program = library.compile(
                "static void follow_schedule(const char *call);\n"
                        + new Export(model)
                                .program()
                                .replace("soft_efa_run_freely(seed);", "(void) seed;")
                                .replace("self->in_call = true;", "follow_schedule(self->call);")
                        + resource("follow-schedule.c"),
                folder);

        List<List<String>> schedules = IntStream.range(0, 10 * SCHEDULES)
                .mapToObj(seed -> scheduleOf(ModelRuns.runner(model).trace(seed)))
                .filter(SoftEfaIT::greetsBeforeAskingForData)
                .limit(SCHEDULES)
                .toList();
        assertThat(schedules).hasSize(SCHEDULES);
        for (List<String> schedule : schedules) {
            Files.write(folder.resolve("schedule.txt"), schedule);

            Ran ran = Installation.run(List.of(program.toString(), "1", PATIENCE), folder);

            assertThat(ran.status()).as("%s%n%s", ran.output(), schedule).isZero();
            assertThat(ran.output().lines().filter(line -> line.startsWith("followed ")))
                    .hasSizeGreaterThan(10)
                    .hasSameSizeAs(schedule.stream()
                            .filter(line -> !line.equals("call"))
                            .toList());
        }
    }

    @Test
    @Tag("deep")
    void aBlockingReadIsWokenThroughItsCompletionChannel() throws Exception {
        assumeTrue(release.compareTo("2.6") > 0, "the blocking reads of older releases are not tested");
        String poll = "read_cq(endpoint->tx_cq, (struct poll_step){";

        Ran ran = run(new Export(load(resource("efa-exchange.yaml")))
                .program()
                .replace("FI_WAIT_UNSPEC : FI_WAIT_NONE", "FI_WAIT_UNSPEC : FI_WAIT_UNSPEC")
                .replace(poll + "0", poll + ".blocking = true, .timeout_ms = FOREVER"));

        assertThat(ran.output()).contains("fi_cq_sread(cq) = 1").doesNotContain("fi_cq_read(");
        assertThat(ran.status()).as(ran.output()).isZero();
    }

    @Test
    @Tag("deep")
    void aLibraryThatIsTooOldIsRefused() throws Exception {
        String program = new Export(load(OPEN)).program().replace("FI_VERSION(2, 1)", "FI_VERSION(99, 0)");

        assertThat(run(program))
                .matches(ran -> ran.status() == 2 && ran.output().contains("needs libfabric 2.1 or later"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    @Tag("deep")
    void efaDirectMovesBytesByRdmaOnEitherDataPath(String directDataPath) throws Exception {
        ScenarioTarget model = Targets.withSettings(
                load(Files.readString(Path.of(DIRECT_FILES, "every-call.yaml"))),
                Map.of("direct-data-path", directDataPath));

        Ran ran = run(new Export(model).program() + NO_NETWORK);

        assertThat(ran.output())
                .contains("provider efa-direct", "gets completion for fetched", "remote CQ data of a peer's write")
                .endsWith("round 1: passed\n");
    }

    @Test
    void faultsStrikeAsInTheModel() throws Exception {
        Ran ran = run(new Export(load(OPEN + """
              - endpoint: {name: ep, domain: dom, cq: cq}
              - receiver-not-ready
              - send: {name: refused, endpoint: ep, to: remote}
              - wait: refused
              - peer-dies: remote
              - send: {name: to-the-dead, endpoint: ep, to: remote}
              - wait: to-the-dead
              - peer-restarts: remote
              - send: {name: to-the-old-address, endpoint: ep, to: remote}
              - wait: to-the-old-address
              - endpoint: {name: fresh, domain: dom, cq: cq}
              - send: {name: to-the-new-address, endpoint: fresh, to: remote, size: 1MiB}
              - wait: to-the-new-address
            """)).program());

        assertThat(ran.output())
                .containsSubsequence(
                        "gets error 269 (Receiver not ready, no receive buffers available) for refused",
                        "(Software caused connection abort) for to-the-dead",
                        "(Software caused connection abort) for to-the-old-address",
                        "gets completion for to-the-new-address",
                        "round 1: passed");
    }

    @Test
    @Tag("deep")
    void aQueuePairThatDoesNotStartFailsItsEnable() throws Exception {
        String program = new Export(load(OPEN + """
              - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
              - qp-start-fails
              - enable: {endpoint: ep, result: EINVAL}
            """)).program();
        // Before 2.5.0 the provider deadlocks here.
        Ran ran = Installation.run(List.of(library.compile(program, folder).toString(), "1", "20"), folder);

        assertThat(ran.output()).containsAnyOf("fi_enable(ep) = -22", "was in fi_enable(ep)");
    }

    @Test
    @Tag("deep")
    void everyBundledScenarioCompilesWithoutAWarning() throws Exception {
        List<ScenarioTarget> all = Bundled.names().stream()
                .filter(name -> name.startsWith("efa-"))
                .map(Targets::bundled)
                .toList();

        assertThat(all).hasSizeGreaterThan(10);
        assertThat(Batch.compile(all, library, folder).program()).isExecutable();
    }

    @Test
    void theDevicesFilesCompileApartAndBehaveAsItsPageSays() throws Exception {
        Path sources =
                Path.of("src/main/resources/epsim/upstream/internal/softefa").toAbsolutePath();
        Files.writeString(folder.resolve("main.c"), resource("device-alone.c"));
        List<String> command = library.gcc("-Wall", "-Wextra", "-Werror", "-pthread", "-I" + sources, "main.c");
        try (Stream<Path> files = Files.list(sources)) {
            files.map(Path::toString).filter(file -> file.endsWith(".c")).forEach(command::add);
        }
        assertThat(Installation.run(command, folder)).isEqualTo(new Ran(0, ""));

        assertThat(Installation.run(List.of(folder.resolve("a.out").toString()), folder))
                .isEqualTo(new Ran(0, """
                    full queue: Cannot allocate memory
                    in flight: the channel is quiet
                    in flight: No such file or directory
                    failed: the channel is ready
                    failed: request 42, code 13
                    destroyed in flight: No such file or directory
                    not armed again: the channel is quiet
                    destroyed afterwards: Invalid argument
                    number reused: request 0, code 13
                    the host answers: request 42, code 9
                    handle destroyed: request 42, code 1
                    w written: request 43, code 0
                    - past the region: request 43, code 7
                    - not writable: request 43, code 7
                    - region closed: request 43, code 7
                    CQ in use: Device or resource busy
                    PD in use: Device or resource busy
                    channel in use: Device or resource busy
                    """));
    }

    /** The model's events, with a line for each call before which the program stops to follow them. */
    private static List<String> scheduleOf(Trace trace) {
        List<String> lines = new ArrayList<>();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.action() instanceof TraceAction.Event event) {
                lines.add(event.text());
            } else if (entry.action() instanceof TraceAction.Call call
                    && call.text().matches("fi_(t?send|t?recv|cq_read|close)\\(.*")) {
                lines.add("call");
            }
        }
        return lines;
    }

    /** A real peer holds a long message's data back until it has a handshake, and the model's does not. */
    private static boolean greetsBeforeAskingForData(List<String> schedule) {
        return schedule.stream()
                .takeWhile(event -> !event.startsWith("ep -> remote: CTS"))
                .anyMatch("ep -> remote: handshake"::equals);
    }

    private Ran run(String program) throws Exception {
        return Installation.run(List.of(library.compile(program, folder).toString(), "1", PATIENCE), folder);
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(SoftEfaIT.class, name), UTF_8);
    }
}
