package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableMap;
import epsim.core.Options;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An application in miniature, and what to run it on.
 *
 * @param title empty if there is none
 * @param version as the file spells it
 * @param settings the provider's own, as the file spells them
 */
public record Scenario(
        String title,
        Optional<Status> status,
        String provider,
        String version,
        List<String> withFixes,
        List<String> withoutFixes,
        Options.Memory memory,
        OptionalLong seeds,
        Map<String, String> settings,
        List<Peer> peers,
        List<Step> setup,
        List<ThreadSpec> threads,
        List<Step> teardown,
        List<Step> faults,
        List<Expectation> expect,
        List<Allowance> allow,
        Origin origin) {
    /** The newest file format that this version reads, and the one it writes. */
    public static final int FORMAT = 1;

    public Scenario {
        withFixes = List.copyOf(withFixes);
        withoutFixes = List.copyOf(withoutFixes);
        settings = ImmutableMap.copyOf(settings);
        peers = List.copyOf(peers);
        setup = List.copyOf(setup);
        threads = List.copyOf(threads);
        teardown = List.copyOf(teardown);
        faults = List.copyOf(faults);
        expect = List.copyOf(expect);
        allow = List.copyOf(allow);
    }

    public static ScenarioBuilder builder(String provider) {
        return new ScenarioBuilder(provider);
    }

    public ScenarioBuilder toBuilder() {
        return builder(provider)
                .title(title)
                .status(status)
                .version(version)
                .withFixes(withFixes)
                .withoutFixes(withoutFixes)
                .memory(memory)
                .seeds(seeds)
                .settings(settings)
                .peers(peers)
                .setup(setup)
                .threads(threads)
                .teardown(teardown)
                .faults(faults)
                .expect(expect)
                .allow(allow)
                .origin(origin);
    }

    /** Whether an open upstream bug was seen on the real library. */
    public enum Status {
        UNCONFIRMED,
        CONFIRMED
    }

    /** A remote process, which may have steps of its own. */
    public record Peer(String name, List<Step> steps) {
        public Peer {
            steps = List.copyOf(steps);
        }
    }

    /** An entry of {@code threads}. */
    public record ThreadSpec(String name, int copies, List<Step> steps) {
        public ThreadSpec {
            steps = List.copyOf(steps);
        }

        /** What reports call one copy: {@code sender[0]}, or just {@code poller} if it is the only one. */
        public String nameOf(int copy) {
            return copies == 1 ? name : name + "[" + copy + "]";
        }
    }
}
