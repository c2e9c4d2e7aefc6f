package epsim.bench.internal.faults;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.Resources;
import epsim.core.ModelException;
import epsim.explore.internal.workers.SimulationFault;
import epsim.formats.internal.text.Words;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plants each fault of a sample in turn, and runs the gate. With arguments, it plants only the faults that they name. */
public final class PlantedFaults {
    private static final List<String> PROVIDERS = List.of("efa", "tcp", "rxm", "ucp");
    private static final int SAMPLE = 150;

    /** Fewer than the gate makes in a minute on two cores. Counting runs gives the same result on every machine. */
    private static final long SEEDS = Long.getLong("seeds", 16_000);

    /** For the faults that are listed as harmless. */
    private static final long FEW_SEEDS = SEEDS / 8;

    private static @Nullable Instrumentation instrumentation;

    private record Fault(Site site, String provider, Gate gate) {}

    private enum Result {
        RED,
        MISSED,
        /** Listed in {@code harmless.txt}, and not red. */
        HARMLESS
    }

    private record Cell(Site.Kind kind, Result result) {}

    private final ModelClasses models = new ModelClasses(requireNonNull(instrumentation, "start it with -javaagent"));
    private final Set<String> harmless =
            Resources.readLines(Resources.getResource(PlantedFaults.class, "harmless.txt"), UTF_8).stream()
                    .map(line -> line.replaceFirst(" .*", ""))
                    .collect(Collectors.toSet());

    private PlantedFaults() throws IOException {}

    public static void premain(String arguments, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] names) throws IOException {
        PlantedFaults planter = new PlantedFaults();
        List<Fault> reached = planter.reached();
        List<Fault> faults = names.length == 0
                ? reached.stream().limit(SAMPLE).toList()
                : reached.stream()
                        .filter(fault -> List.of(names).contains(fault.site().name()))
                        .toList();
        System.out.printf(
                "Planting %d of the %d faults that the latest releases reach.%n", faults.size(), reached.size());
        Multiset<Cell> counts = HashMultiset.create();
        faults.forEach(fault -> counts.add(new Cell(fault.site().kind(), planter.tryOut(fault))));
        System.out.println("\n| Dropped | Red | Missed | Harmless |\n|---|---|---|---|");
        for (Site.Kind kind : Site.Kind.values()) {
            System.out.printf(
                    "| %s | %d | %d | %d |%n",
                    Words.keyword(kind),
                    counts.count(new Cell(kind, Result.RED)),
                    counts.count(new Cell(kind, Result.MISSED)),
                    counts.count(new Cell(kind, Result.HARMLESS)));
        }
    }

    /** In the order of the sample. A site in shared code goes to the first provider that reaches it. */
    private List<Fault> reached() {
        Map<Site, Fault> faults = new LinkedHashMap<>();
        for (String provider : PROVIDERS) {
            Gate gate = new Gate(provider);
            OptionalLong red = gate.firstRedSeed(SEEDS);
            checkState(red.isEmpty(), "the gate of %s is red with no fault planted, at %s", provider, red);
            models.reachedIn(provider).forEach(site -> faults.putIfAbsent(site, new Fault(site, provider, gate)));
        }
        return faults.values().stream()
                .sorted(Comparator.comparingInt(fault -> fault.site().rank()))
                .toList();
    }

    private Result tryOut(Fault fault) {
        boolean listed = harmless.contains(fault.site().name());
        Result result = Result.RED;
        String how;
        try {
            OptionalLong red =
                    models.withFault(fault.site(), () -> fault.gate().firstRedSeed(listed ? FEW_SEEDS : SEEDS));
            how = red.isPresent() ? "seed " + red.getAsLong() : "";
            if (red.isEmpty()) {
                result = listed ? Result.HARMLESS : Result.MISSED;
            }
        } catch (ModelException | SimulationFault e) {
            how = "the model throws";
        }
        System.out.printf(
                "%-8s %s %s (line %d) %s%n",
                Words.keyword(result),
                fault.provider(),
                fault.site().name(),
                fault.site().line(),
                how);
        return result;
    }
}
