package epsim.scenarios.internal.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Simulator;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.models.Build;
import epsim.scenarios.internal.language.FakeProvider;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A scenario on the fake provider. Each has the peer {@code remote} unless it lists its own. */
record Played(Program program) {
    /** Opens {@code dom} and {@code cq}; more steps of the setup may follow. */
    static final String OPEN = """
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
            """;

    /** As {@link #OPEN}, and the endpoint {@code ep}. */
    static final String ENDPOINT = OPEN + "  - endpoint: {name: ep, domain: dom, cq: cq}\n";

    private static final Options ASAN = Options.defaults().withMemory(Options.Memory.ASAN);

    static Played of(String body) {
        Scenario scenario = FakeProvider.load(body.contains("peers:") ? body : "peers: [remote]\n" + body);
        return new Played(Interpreter.program(scenario, new FakeProvider(), new Build("", Set.of())));
    }

    /** Adds steps to a list of them. */
    static String steps(String... steps) {
        return Arrays.stream(steps).map(step -> "  - " + step + "\n").collect(Collectors.joining());
    }

    Finding firstFinding() {
        Simulator simulator = new Simulator(program, ASAN);
        return LongStream.range(0, 500)
                .mapToObj(simulator::run)
                .flatMap(outcome -> outcome.findings().stream())
                .findFirst()
                .orElseThrow(() -> new AssertionError("no finding in 500 seeds"));
    }

    void assertClean() {
        Simulator simulator = new Simulator(program, Options.defaults().withRaces(true));
        for (long seed = 0; seed < 40; seed++) {
            Outcome outcome = simulator.run(seed);
            assertThat(outcome.isClean()).as("seed %s: %s", seed, outcome).isTrue();
        }
    }

    Trace trace(long seed) {
        return new Runner(program, ASAN).trace(seed);
    }

    /** The calls and notes of a clean run. */
    List<String> story(long seed) {
        Trace trace = trace(seed);
        assertThat(trace.outcome().findings()).isEmpty();
        List<String> lines = new ArrayList<>();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.action() instanceof TraceAction.Call call) {
                lines.add(call.text());
            } else if (entry.action() instanceof TraceAction.Note note) {
                lines.add(note.text());
            }
        }
        return lines;
    }

    List<String> story() {
        return story(0);
    }
}
