package epsim.bench.internal.faults;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import epsim.formats.internal.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Plants each fault of a sample in turn, and runs the gate, {@code hunt PROVIDER --allow known}, on one core. With
 * arguments, it plants only the faults that they name.
 */
public final class PlantedFaults {
    private static final List<String> PROVIDERS = List.of("efa", "tcp", "rxm", "ucp");
    private static final int SAMPLE = 150;
    private static final int MOST_SECONDS = 60;

    /** Most faults show at once, so a longer gate is tried only if a shorter one stays green. */
    private static final List<String> BUDGETS = List.of("--seeds=320", "--seeds=3200", "--time=40s");

    private record Fault(Site site, String provider) {}

    private enum Result {
        RED,
        MISSED,
        /** Listed in {@code harmless.txt}, and green under the short gates. */
        HARMLESS
    }

    private final ModelClasses models = new ModelClasses();
    private final Path scratch = Files.createTempDirectory("epsim-faults");
    private final Set<String> harmless =
            Resources.readLines(Resources.getResource(PlantedFaults.class, "harmless.txt"), UTF_8).stream()
                    .map(line -> line.replaceFirst(" .*", ""))
                    .collect(Collectors.toSet());

    private PlantedFaults() throws IOException {}

    public static void main(String[] names) throws IOException, InterruptedException {
        PlantedFaults planter = new PlantedFaults();
        List<Fault> reached = planter.reached();
        List<Fault> faults = names.length == 0
                ? reached.stream().limit(SAMPLE).toList()
                : reached.stream()
                        .filter(fault -> List.of(names).contains(fault.site().name()))
                        .toList();
        System.out.printf(
                "Planting %d of the %d faults that the latest releases reach.%n", faults.size(), reached.size());
        List<Result> results = faults.parallelStream().map(planter::tryOut).toList();
        System.out.println("\n| Dropped | Red | Missed | Harmless |\n|---|---|---|---|");
        for (Site.Kind kind : Site.Kind.values()) {
            Multiset<Result> counts = EnumMultiset.create(Result.class);
            for (int index = 0; index < faults.size(); index++) {
                if (faults.get(index).site().kind() == kind) {
                    counts.add(results.get(index));
                }
            }
            System.out.printf(
                    "| %s | %d | %d | %d |%n",
                    Words.keyword(kind),
                    counts.count(Result.RED),
                    counts.count(Result.MISSED),
                    counts.count(Result.HARMLESS));
        }
        MoreFiles.deleteRecursively(planter.scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    /** In the order of the sample. A site in shared code goes to the first provider that reaches it. */
    private List<Fault> reached() throws IOException, InterruptedException {
        Map<Site, Fault> faults = new LinkedHashMap<>();
        for (String provider : PROVIDERS) {
            Path folder = Files.createTempDirectory(scratch, provider);
            checkState(
                    !isRed(provider, folder, BUDGETS.get(1)), "the gate of %s is red with no fault planted", provider);
            models.reachedIn(provider, folder).forEach(site -> faults.putIfAbsent(site, new Fault(site, provider)));
        }
        return faults.values().stream()
                .sorted(Comparator.comparingInt(fault -> fault.site().rank()))
                .toList();
    }

    private Result tryOut(Fault fault) {
        Stopwatch clock = Stopwatch.createStarted();
        boolean listed = harmless.contains(fault.site().name());
        Result result = listed ? Result.HARMLESS : Result.MISSED;
        try {
            Path folder = Files.createTempDirectory(scratch, fault.provider());
            models.plant(fault.site(), folder);
            for (String budget : listed ? BUDGETS.subList(0, 1) : BUDGETS) {
                clock.reset().start();
                if (isRed(fault.provider(), folder, budget)) {
                    result = Result.RED;
                    break;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        System.out.printf(
                "%-8s %3d s  %s %s (line %d)%n",
                Words.keyword(result),
                clock.elapsed().toSeconds(),
                fault.provider(),
                fault.site().name(),
                fault.site().line());
        return result;
    }

    /** Whether the gate reports a new finding within the minute. Any other failure of the command does not count. */
    private static boolean isRed(String provider, Path folder, String budget) throws IOException, InterruptedException {
        Process gate = ModelClasses.java(
                        folder, "epsim.cli.Main", List.of("hunt", provider, "--allow=known", "--jobs=1", budget))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("gate.txt").toFile())
                .start();
        boolean ended = gate.waitFor(MOST_SECONDS, TimeUnit.SECONDS);
        gate.destroyForcibly().waitFor();
        return ended && gate.exitValue() == 1;
    }
}
