package epsim.bench.internal;

import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The sweep behind {@code epsim run}, with two jobs against one. */
@State(Scope.Thread)
public class Jobs {
    @Param("1")
    public int jobs;

    @Param("1")
    public int seeds;

    private final Target target = Inputs.bundled(Inputs.FLAGSHIP);

    @Benchmark
    public SweepCounts sweep() {
        return Sweeps.count(Workers.of(jobs), target, Budget.of(seeds));
    }

    static Table measure(Effort effort) throws Exception {
        int seeds = effort.of(5000, 20);
        double one = seeds / Jmh.seconds(effort, 10, Jobs.class, Map.of("jobs", 1, "seeds", seeds));
        double two = seeds / Jmh.seconds(effort, 14, Jobs.class, Map.of("jobs", 2, "seeds", seeds));
        Table table = new Table("Scenario", "Runs/s, 1 job", "Runs/s, 2 jobs", "Ratio", "Target");
        table.add(
                Inputs.FLAGSHIP,
                Table.number(one),
                Table.number(two),
                Table.number(two / one),
                Table.target("at least 1.7", two / one >= 1.7));
        return table;
    }
}
