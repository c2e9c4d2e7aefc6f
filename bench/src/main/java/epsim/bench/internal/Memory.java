package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import epsim.core.Options;
import epsim.core.Program;
import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.text.Words;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** The live heap at each tenth of one long sweep, in a JVM with a small heap. */
final class Memory {
    private static final Specimen SWEPT = Specimen.WORK_STEALING_QUEUE;
    private static final int SAMPLES = 10;

    private Memory() {}

    static Table measure(Effort effort) throws Exception {
        int seeds = effort.of(10_000_000, 5000);
        double[] live = Processes.fork(List.of("-Xmx256m"), Memory.class, seeds);
        checkState(live.length == SAMPLES, "the sweep ended early");
        double growth = Arrays.stream(live).max().orElseThrow() - live[0];
        Table table = new Table("Seeds in a 256 MB heap", "Live after a tenth", "Live at the end", "Growth", "Target");
        table.add(
                Table.number(seeds) + " of " + Words.keyword(SWEPT),
                Table.number(live[0]) + " MB",
                Table.number(live[SAMPLES - 1]) + " MB",
                Table.number(growth) + " MB",
                Table.target("under 1 MB", growth < 1));
        return table;
    }

    public static void main(String[] arguments) {
        long seeds = Long.parseLong(arguments[0]);
        Program program = SWEPT.program(Twin.BUGGY);
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        AtomicLong runs = new AtomicLong();
        Program sampled = sim -> {
            if (runs.incrementAndGet() % (seeds / SAMPLES) == 0) {
                memory.gc();
                // The pools' figures are those of the collection, before other workers have allocated again.
                Processes.answer(ManagementFactory.getMemoryPoolMXBeans().stream()
                                .map(pool -> pool.getCollectionUsage())
                                .filter(Objects::nonNull)
                                .mapToLong(usage -> usage.getUsed())
                                .sum()
                        / 1e6);
            }
            program.run(sim);
        };
        new Explainer(Workers.of(Runtime.getRuntime().availableProcessors()), Archive.none())
                .sweep(Target.of(Words.keyword(SWEPT), sampled, Options.defaults()), Budget.of(seeds));
    }
}
