package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.load;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.upstream.internal.export.Installation.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds exported programs, and runs them on the system's libfabric. */
class ExportIT {
    private static final String PATIENCE = "120";

    /** Stands between the library and the kernel, and ends the process before any other address is used. */
    private static final String LOOPBACK_GUARD = """
            #include <sys/syscall.h>
            static int guarded(long call, int fd, const struct sockaddr *address, socklen_t length)
            {
                if (address->sa_family == AF_INET6 || (address->sa_family == AF_INET && !is_loopback((void *) address)))
                    abort();
                if (address->sa_family == AF_INET && call == SYS_connect)
                    puts("guard: connect");
                return (int) syscall(call, fd, address, length);
            }
            int bind(int fd, __CONST_SOCKADDR_ARG to, socklen_t n) { return guarded(SYS_bind, fd, to.__sockaddr__, n); }
            int connect(int fd, __CONST_SOCKADDR_ARG to, socklen_t n) { return guarded(SYS_connect, fd, to.__sockaddr__, n); }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void requireTheLibrary() throws Exception {
        assertThat(Installation.SYSTEM.release(folder)).isNotEmpty();
    }

    @Test
    void threadsPeersAndFaultsPlayOnLoopbackAlone() throws Exception {
        String scenario = Resources.toString(Resources.getResource(ExportIT.class, "every-block.yaml"), UTF_8);
        Path program = Installation.SYSTEM.compile(new Export(load(scenario)).program() + LOOPBACK_GUARD, folder);

        Ran ran = run(program, "2", PATIENCE);

        assertThat(ran.output())
                .contains("guard: connect", "wörker[1]: fi_close(wörker[1].ep) = 0", "wörker[0].rx, 100 bytes")
                .containsSubsequence(
                        "main: remote dies",
                        "(Connection refused) for lost",
                        "main: fi_close(lost) = 0",
                        "main: remote restarts",
                        "main: gets FI_CONNECTED for lost#2",
                        "round 1: passed",
                        "round 2: passed")
                .doesNotContain("round 3");
        assertThat(ran.status()).isZero();
    }

    @Test
    void aRoundThatWaitsForEverIsEnded() throws Exception {
        Path program = compile("""
                  - endpoint: {name: ep, domain: dom, cq: cq}
                  - receive: {name: rx, endpoint: ep}
                  - wait: rx
                """);

        Ran ran = run(program, "5", "1");

        assertThat(ran.output()).contains("round 1: timed out").doesNotContain("round 2");
        assertThat(ran.status()).isEqualTo(1);
        for (String bad : List.of("0", "-1", "many", "1000001")) {
            assertThat(run(program, bad))
                    .matches(
                            refusal -> refusal.status() == 2 && refusal.output().startsWith("usage:"));
        }
    }

    @Test
    void anUnexpectedResultEndsTheRound() throws Exception {
        Ran ran = run(compile("  - close: {object: cq, result: EBUSY}\n"), "1", PATIENCE);

        assertThat(ran.output()).containsSubsequence("fi_close(cq) = 0", "unexpected result 0 of close_object(\"cq\")");
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void aWrongByteIsFoundByTheApplicationAndByThePeer() throws Exception {
        String program = new Export(load("""
                format: 1
                provider: rxm
                peers: {remote: {steps: [{wait: sent}, {send: {to: ep, size: 100}}]}}
                setup:
                  - domain: dom
                  - cq: {name: cq, domain: dom}
                  - endpoint: {name: ep, domain: dom, cq: cq}
                  - send: {name: tx, endpoint: ep, to: remote, size: 1MiB}
                  - wait: tx
                  - signal: sent
                  - receive: {name: rx, endpoint: ep, size: 100}
                  - wait: rx
                  - send: {name: last, endpoint: ep, to: remote, size: 1MiB}
                  - wait: last
                """)).program();
        String include = "#include <rdma/fi_tagged.h>\n";
        String damage = "#define fi_send(ep, bytes, ...) ((bytes)[50] = 0, fi_send(ep, bytes, __VA_ARGS__))\n";

        Ran ran = run(Installation.SYSTEM.compile(program.replace(include, include + damage), folder), "1", PATIENCE);

        assertThat(ran.output())
                .contains(
                        "main: wrong bytes in tx: 1 of 1048576, from byte 50",
                        "remote: wrong bytes in a message from the application: 1 of 1048576, from byte 50",
                        "main: wrong bytes in rx: 1 of 100, from byte 50");
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void aCrashNamesItsCall() throws Exception {
        Ran ran = run(compile("  - close: cq\n  - close: cq\n"), "1", PATIENCE);

        assertThat(ran.output()).containsSubsequence("main: was in fi_close(cq)", "round 1: crashed");
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void everyBundledScenarioOfTcpAndRxmCompilesWithoutAWarning() throws Exception {
        List<ScenarioTarget> all = Bundled.names().stream()
                .filter(name -> name.matches("(tcp|rxm|util)-.*"))
                .map(Targets::bundled)
                .toList();

        assertThat(all).hasSizeGreaterThan(10);
        assertThat(Batch.compile(all, Installation.SYSTEM, folder).program()).isExecutable();
    }

    private Path compile(String steps) throws Exception {
        return Installation.SYSTEM.compile(new Export(load("""
                format: 1
                provider: rxm
                setup:
                  - domain: dom
                  - cq: {name: cq, domain: dom}
                """ + steps)).program(), folder);
    }

    private Ran run(Path program, String... arguments) throws Exception {
        return Installation.run(
                Stream.concat(Stream.of(program.toString()), Stream.of(arguments))
                        .toList(),
                folder);
    }
}
