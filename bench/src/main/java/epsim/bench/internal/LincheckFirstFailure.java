package epsim.bench.internal;

import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.LincheckAssertionError;

/** In a JVM of its own: how long Lincheck's model checker searches each {@link Specimen}. */
final class LincheckFirstFailure {
    private static final double SHORT_SECONDS = 2;

    /** Up to the first failed check or, if there was none, up to the last invocation. */
    record Search(boolean found, long invocations, double seconds) {}

    private LincheckFirstFailure() {}

    /** Starts that JVM, and reads its answers. */
    static Map<Specimen, Search> fork(Effort effort) throws IOException, InterruptedException {
        DoubleBuffer figures = DoubleBuffer.wrap(Processes.fork(List.of(), LincheckFirstFailure.class, effort));
        Map<Specimen, Search> searches = new EnumMap<>(Specimen.class);
        for (Specimen specimen : Specimen.values()) {
            searches.put(specimen, new Search(figures.get() == 1, (long) figures.get(), figures.get()));
        }
        return searches;
    }

    public static void main(String[] arguments) {
        Effort effort = Effort.valueOf(arguments[0]);
        search(Specimen.WORK_STEALING_QUEUE, Twin.CORRECT, effort.of(3000, 2));
        for (Specimen specimen : Specimen.values()) {
            // The search is the same each time, so only a short one is repeated: there noise matters most.
            List<Search> searches = new ArrayList<>();
            do {
                searches.add(search(specimen, Twin.BUGGY, effort.of(3000, 20)));
            } while (searches.get(0).seconds() < SHORT_SECONDS && searches.size() < effort.of(3, 1));
            searches.sort(Comparator.comparingDouble(Search::seconds));
            Search median = searches.get(searches.size() / 2);
            Processes.answer(median.found() ? 1 : 0, (double) median.invocations(), median.seconds());
        }
    }

    private static Search search(Specimen specimen, Twin twin, int mostInvocations) {
        Stamps starts = new Stamps();
        RealMachine machine = new RealMachine();
        try {
            Lincheck.runConcurrentTest(mostInvocations, () -> {
                starts.stamp();
                specimen.run(machine, twin);
            });
        } catch (LincheckAssertionError report) {
            if (machine.failures.micros().length == 0) {
                throw report;
            }
        }
        long[] begun = starts.micros();
        long[] failed = machine.failures.micros();
        long end = failed.length > 0 ? failed[0] : begun[begun.length - 1];
        long invocations = Arrays.stream(begun).filter(start -> start <= end).count();
        // Lincheck instruments classes during its first invocation, so that one is free unless it is the only one.
        return new Search(failed.length > 0, invocations, (end - begun[invocations > 1 ? 1 : 0]) / 1e6);
    }
}
