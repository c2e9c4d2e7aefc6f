package epsim.explore.internal.models;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.scenarios.internal.language.Limits;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A healthy scenario that is as large as the manual allows runs clean. */
class LimitsTest {
    private static final String DOMAIN = "domain: dom";
    private static final String ENDPOINT = "cq: {name: cq, domain: dom}, endpoint: {name: ep, domain: dom, cq: cq}";
    private static final String WORKER = "worker-create: {name: w, context: ctx}";

    /** For each provider: what all threads share, what each thread does, and a step that can be taken any number of times. */
    enum Healthy {
        EFA(DOMAIN, ENDPOINT + ", send: {endpoint: ep, to: r}, wait: ep", "poll: cq"),
        TCP(EFA.shared, EFA.own, EFA.again),
        RXM(EFA.shared, EFA.own, EFA.again),
        SHM(EFA.shared, EFA.own, EFA.again),
        EFA_DIRECT(EFA.shared, EFA.own, EFA.again),
        UCP(
                "init: {name: ctx, mt-workers-shared: true}",
                WORKER + ", ep-create: {name: ep, worker: w, to: r}, tag-send: {ep: ep, request: s}, request-wait: s",
                "worker-progress: w"),
        PSM3(
                "leave-holes: 24",
                "open-cq: cq, open-endpoint: {name: ep, tx-cq: cq, rx-cq: cq}",
                "receive-tagged: {endpoint: ep, tag: 9, peek: true, result: ENOMSG}"),
        UCT("progress: 1ms", "prepare-receive: r", "progress: 1ns"),
        UCS("load-ucx", "sleep: 1ms", "sleep: 1ns"),
        EXTRAE("run-constructors, dlopen: lib", "use-tls: lib, malloc: block, free: block", "use-tls: lib");

        private final String shared;
        private final String own;
        private final String again;

        Healthy(String shared, String own, String again) {
            this.shared = shared;
            this.own = own;
            this.again = again;
        }

        String provider() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        String peers() {
            return own.contains("to: r") ? "peers: [r]\n" : "";
        }

        /** The threads take turns, because a thousand that poll at once would take minutes. */
        void assertCleanWithThreads(int threads) {
            assertCleanInBothHeaps(
                    provider(),
                    peers() + "setup: [" + shared + ", mutex: turn]\nthreads: {t: {copies: " + threads
                            + ", steps: [lock: {mutex: turn, steps: [" + own + threadEnd() + "]}]}}" + teardown());
        }

        void assertCleanWith(String steps) {
            assertClean(
                    provider(),
                    peers() + "setup: [" + shared + ", " + own + ", " + steps + ownEnd() + "]" + teardown());
        }

        /** epsim closes what a libfabric application leaves open, but not what a UCP one does. */
        String ownEnd() {
            return this == UCP ? ", worker-destroy: w" : "";
        }

        /** Every read of a CQ would otherwise visit the endpoints of all earlier threads. */
        String threadEnd() {
            return own.startsWith(ENDPOINT) ? ", close: ep, close: cq" : ownEnd();
        }

        String teardown() {
            return this == UCP ? "\nteardown: [cleanup: ctx]" : "";
        }
    }

    /** For the limits that decide where things lie in memory. */
    private static void assertCleanInBothHeaps(String provider, String rest) {
        assertClean(provider, rest);
        assertClean(provider, rest, Options.Memory.GLIBC);
    }

    private static void assertClean(String provider, String rest) {
        assertClean(provider, rest, Options.Memory.ASAN);
    }

    private static void assertClean(String provider, String rest, Options.Memory memory) {
        // The other strategies look at every ready thread and event in each step.
        Options options = Options.defaults()
                .withMemory(memory)
                .withStrategy(Options.Strategy.RANDOM)
                .withSwitching(Options.Switching.CALLS)
                .withStepLimit(100_000_000);
        ScenarioTarget target = Targets.of(provider, rest, options);
        Outcome outcome = Workers.of(1).call("the run", target, runner -> runner.run(1));

        assertThat(outcome.findings()).as("%s, %s", provider, memory).isEmpty();
        assertThat(outcome.hitStepLimit()).as("%s, %s", provider, memory).isFalse();
    }

    private static void assertFabricClean(String provider, String peers, String steps) {
        assertClean(provider, "peers: " + peers + "\nsetup: [" + DOMAIN + ", " + ENDPOINT + ", " + steps + "]");
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(", "));
    }

    @Test
    void everyProviderIsCovered() {
        assertThat(Healthy.values())
                .extracting(Healthy::provider)
                .containsAll(Targets.PROVIDERS.all().stream()
                        .map(provider -> provider.name())
                        .toList());
    }

    @Test
    void moreThreadsThanHaveFixedAddresses() {
        assertCleanInBothHeaps(
                "efa",
                "peers: [r]\nsetup: [" + DOMAIN + "]\nthreads: {t: {copies: 82, steps: [" + Healthy.EFA.own + "]}}");
    }

    @Tag("deep")
    @ParameterizedTest
    @EnumSource
    void threads(Healthy healthy) {
        healthy.assertCleanWithThreads(Limits.THREADS);
    }

    @Tag("deep")
    @ParameterizedTest
    @EnumSource
    void stepsAsWritten(Healthy healthy) {
        int before = Targets.of(
                        healthy.provider(),
                        healthy.peers() + "setup: [" + healthy.shared + ", " + healthy.own + healthy.ownEnd() + "]",
                        Options.defaults())
                .resolved()
                .setup()
                .size();
        healthy.assertCleanWith(
                each(Limits.STEPS - before - (healthy.teardown().isEmpty() ? 0 : 1), i -> healthy.again));
    }

    @Tag("deep")
    @ParameterizedTest
    @EnumSource
    void repeats(Healthy healthy) {
        healthy.assertCleanWith("repeat: {times: 1000000, steps: [" + healthy.again + "]}");
    }

    @ParameterizedTest
    @EnumSource
    void nestingTimeAndName(Healthy healthy) {
        // Each level is a mapping, and the file's own mapping and the list of steps are two more.
        int levels = Limits.NESTING - 4;
        healthy.assertCleanWith("{maybe: ".repeat(levels) + "{sleep: 1ms}" + "}".repeat(levels)
                + ", sleep: 24h, signal: " + "n".repeat(64));
    }

    @Tag("deep")
    @ParameterizedTest
    @ValueSource(strings = {"efa", "efa-direct", "tcp", "rxm", "shm"})
    void peers(String provider) {
        assertFabricClean(
                provider,
                "[" + each(Limits.PEERS, i -> "p" + i) + "]",
                each(Limits.PEERS, i -> "send: {endpoint: ep, to: p" + i + "}") + ", wait: ep");
    }

    @Tag("deep")
    @Test
    void peersOfUcp() {
        assertClean(
                "ucp",
                "peers: [" + each(Limits.PEERS, i -> "p" + i) + "]\nsetup: [init: ctx, " + WORKER + ", "
                        + each(
                                Limits.PEERS,
                                i -> "ep-create: {name: e" + i + ", worker: w, to: p" + i + "}, tag-send: e" + i)
                        + ", worker-flush: w, worker-destroy: w, cleanup: ctx]");
    }

    @Tag("deep")
    @ParameterizedTest
    @ValueSource(strings = {"efa", "tcp", "rxm"})
    void countAndBatch(String provider) {
        assertFabricClean(
                provider, "[r]", "send: {endpoint: ep, to: r, count: 100000}, poll: {cq: cq, until: ep, batch: 1024}");
    }

    @Tag("deep")
    @ParameterizedTest
    @ValueSource(strings = {"efa", "tcp", "rxm"})
    void size(String provider) {
        assertFabricClean(provider, "[r]", "send: {endpoint: ep, to: r, size: 1GiB}, wait: ep");
    }

    /** Together these are more than one thread's range of addresses, and more than glibc's heap. */
    @Tag("deep")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "times: 3000, steps: [buffer: {name: b, size: 1GiB}]",
                "times: 40000, steps: [buffer: {name: b, size: 127KiB}]"
            })
    void memory(String repeat) {
        assertCleanInBothHeaps(
                "efa", "setup: [" + DOMAIN + "]\nthreads: {t: {copies: 2, steps: [repeat: {" + repeat + "}]}}");
    }

    @Test
    void fileSizeAndSeeds() {
        String rest = "seeds: " + Limits.SEEDS + "\nsetup: [" + DOMAIN + "]\n#";
        String padding = "-".repeat(Limits.FILE_BYTES - "format: 1\nprovider: efa\n".length() - rest.length());
        ScenarioTarget target = Targets.of("efa", rest + padding, Options.defaults());

        assertThat(target.newRunner().run(target.seeds()).isClean()).isTrue();
    }
}
