package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.scenarios.internal.sweep.Target;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What a step of the EFA model costs as the application grows. */
@State(Scope.Thread)
public class Scaling {
    private static final int ENDPOINTS = 4;
    private static final int SENDS = 10;

    @Param("1")
    public int endpoints;

    @Param("1")
    public int sends;

    @Param("1")
    public int seeds;

    private @Nullable Simulator simulator;

    @Setup
    public void setUp() throws IOException {
        String text = Inputs.resource("senders.yaml")
                .replace("$ENDPOINTS", Integer.toString(endpoints))
                .replace("$SENDS", Integer.toString(sends));
        Target target = Inputs.scenario("senders.yaml", text);
        simulator = new Simulator(target.program(), target.options());
    }

    /** The same seeds each time, and so the same number of steps. */
    @Benchmark
    public long steps() {
        long steps = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Outcome outcome = requireNonNull(simulator).run(seed);
            checkState(outcome.isClean(), "a run that ends early would skew the cost: %s", outcome);
            steps += outcome.steps();
        }
        return steps;
    }

    private record Cost(int endpoints, int sends, double stepsPerRun, double nanosPerStep) {
        void addTo(Table table, String ratio, String target) {
            table.add(
                    Integer.toString(endpoints),
                    Integer.toString(sends),
                    Table.number(stepsPerRun),
                    Table.number(nanosPerStep) + " ns",
                    ratio,
                    target);
        }
    }

    static Table measure(Effort effort) throws Exception {
        Table table = new Table("Endpoints", "Sends on each", "Steps a run", "A step", "Ratio", "Target");
        Cost base = cost(effort, ENDPOINTS, SENDS);
        base.addTo(table, "1", "");
        for (Cost larger : List.of(cost(effort, 10 * ENDPOINTS, SENDS), cost(effort, ENDPOINTS, 10 * SENDS))) {
            double ratio = larger.nanosPerStep() / base.nanosPerStep();
            larger.addTo(table, Table.number(ratio), Table.target("at most 2", ratio <= 2));
        }
        return table;
    }

    private static Cost cost(Effort effort, int endpoints, int sends) throws Exception {
        Scaling counted = new Scaling();
        counted.endpoints = endpoints;
        counted.sends = sends;
        counted.seeds = effort.of(48, 2);
        counted.setUp();
        double steps = (double) counted.steps();
        double seconds = Jmh.seconds(
                effort, 6, Scaling.class, Map.of("endpoints", endpoints, "sends", sends, "seeds", counted.seeds));
        return new Cost(endpoints, sends, steps / counted.seeds, seconds * 1e9 / steps);
    }
}
