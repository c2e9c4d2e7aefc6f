package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.Quantiles;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.explore.internal.target.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a step of the EFA model costs as the application grows. The sizes take turns in one JVM, since a machine's
 * speed can drift by more than they differ.
 */
final class Scaling {
    private record Size(int endpoints, int sends) {}

    private static final List<Size> SIZES = List.of(new Size(4, 10), new Size(40, 10), new Size(4, 100));
    private static final int SEEDS = 48;
    private static final long TURN_NANOS = 400_000_000;

    private Scaling() {}

    static Table measure(Effort effort) throws Exception {
        double[] figures = Processes.fork(List.of(), Scaling.class, effort);
        Table table = new Table("Endpoints", "Sends on each", "Steps a run", "A step", "Ratio", "Target");
        for (int i = 0; i < SIZES.size(); i++) {
            double ratio = figures[3 * i + 2];
            table.add(
                    Integer.toString(SIZES.get(i).endpoints()),
                    Integer.toString(SIZES.get(i).sends()),
                    Table.number(figures[3 * i]),
                    Table.number(figures[3 * i + 1]) + " ns",
                    Table.number(ratio),
                    i == 0 ? "" : Table.target("at most 2", ratio <= 2));
        }
        return table;
    }

    /** Answers, for each size: steps a run, and the medians over rounds of a step's time and of its ratio to the first's. */
    public static void main(String[] arguments) throws IOException {
        Effort effort = Effort.valueOf(arguments[0]);
        List<Simulator> simulators = new ArrayList<>();
        for (Size size : SIZES) {
            simulators.add(simulator(size));
        }
        rounds(simulators, effort.of(10, 0));
        List<double[]> rounds = rounds(simulators, effort.of(31, 1));
        for (int i = 0; i < SIZES.size(); i++) {
            int size = i;
            Processes.answer(
                    (double) steps(simulators.get(size)) / SEEDS,
                    Quantiles.median()
                            .compute(rounds.stream().map(round -> round[size]).toList()),
                    Quantiles.median()
                            .compute(rounds.stream()
                                    .map(round -> round[size] / round[0])
                                    .toList()));
        }
    }

    private static List<double[]> rounds(List<Simulator> simulators, int count) {
        return IntStream.range(0, count)
                .mapToObj(round ->
                        simulators.stream().mapToDouble(Scaling::nanosPerStep).toArray())
                .toList();
    }

    private static double nanosPerStep(Simulator simulator) {
        long start = System.nanoTime();
        long steps = 0;
        do {
            steps += steps(simulator);
        } while (System.nanoTime() - start < TURN_NANOS);
        return (double) (System.nanoTime() - start) / steps;
    }

    /** The same seeds each time, and so the same number of steps. */
    private static long steps(Simulator simulator) {
        long steps = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Outcome outcome = simulator.run(seed);
            checkState(outcome.isClean(), "a run that ends early would skew the cost: %s", outcome);
            steps += outcome.steps();
        }
        return steps;
    }

    private static Simulator simulator(Size size) throws IOException {
        String text = Inputs.resource("senders.yaml")
                .replace("$ENDPOINTS", Integer.toString(size.endpoints()))
                .replace("$SENDS", Integer.toString(size.sends()));
        Target target = Inputs.scenario("senders.yaml", text);
        return new Simulator(target.program(), target.options());
    }
}
